#include "engine/core/digest.h"

#include "engine/core/storage.h"

#include <openssl/evp.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace bitpress {
namespace {

class Hasher {
public:
    Hasher() { check(EVP_DigestInit_ex(m_context.get(), EVP_sha256(), nullptr)); }

    void add(std::string_view bytes)
    {
        check(EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size()));
    }

    std::string finish()
    {
        std::array<unsigned char, 32> digest{};
        check(EVP_DigestFinal_ex(m_context.get(), digest.data(), nullptr));
        constexpr std::string_view digits = "0123456789abcdef";
        std::string text;
        for (const unsigned char byte : digest) {
            text += digits[byte / 16];
            text += digits[byte % 16];
        }
        return text;
    }

private:
    static void check(int status)
    {
        if (status != 1) {
            throw std::runtime_error("OpenSSL cannot compute SHA-256");
        }
    }

    std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> m_context{EVP_MD_CTX_new(),
                                                                 &EVP_MD_CTX_free};
};

} // namespace

std::string sha256(std::string_view bytes)
{
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

std::string sha256OfFile(const std::filesystem::path& path, const Job& job)
{
    Hasher hasher;
    Storage::map(path).forEachChunk([&](std::string_view chunk) {
        job.checkStop();
        hasher.add(chunk);
    });
    return hasher.finish();
}

} // namespace bitpress
