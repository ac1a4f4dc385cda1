#include "engine/learning/progress_file.h"

#include "engine/core/cache_files.h"
#include "engine/core/digest.h"
#include "engine/core/installation.h"
#include "engine/formats/damage.h"
#include "engine/formats/weights/safetensors.h"
#include "engine/runtime/compute.h"

namespace bitpress {
namespace {

constexpr size_t mostProgressFiles = 6;

/// Of the tensors' names, types, shapes and values.
std::string checksumOf(const ProgressFile::Parts& parts)
{
    std::string all;
    for (const auto& [part, snapshot] : parts) {
        for (const auto& [name, tensor] : snapshot) {
            const Tensor plain = fromAten(tensor.cpu().contiguous());
            all += part + name + nameOf(plain.dtype()) + formatShape(plain.shape()) +
                   sha256(plain.extent().view());
        }
    }
    return sha256(all);
}

} // namespace

ProgressFile::ProgressFile(const std::string& fingerprint)
    : m_path(cacheFolder() / "learning" /
             (sha256(fingerprint + productVersion() + " " + std::to_string(threadCount()) +
                     (hasFastBfloat16() ? "b" : "")) +
              ".safetensors"))
{
}

ProgressFile::Parts ProgressFile::read(const Job& job) const
{
    Parts parts;
    if (std::error_code ignored; !fs::exists(m_path, ignored)) {
        return parts;
    }
    try {
        const WeightsFile file = readWeights(m_path, job);
        for (const StoredTensor& stored : file.tensors) {
            const std::string& name = stored.name;
            const size_t dot = name.find('.');
            parts[name.substr(0, dot)][name.substr(dot + 1)] =
                toAten(stored.read(job).clone()).to(computeDevice());
        }
        const auto stated = parts.extract("checksum");
        if (stated.empty() || !stated.mapped().contains(checksumOf(parts))) {
            throw damaged(m_path, msg("its checksum is wrong"));
        }
    } catch (const Error& error) {
        job.checkStop();
        job.note(msg("The learning starts again, since what an earlier run kept cannot be read. %1")
                     .with(error.cause().withoutPaths()));
        return {};
    }
    return parts;
}

void ProgressFile::write(const Parts& parts, const Job& job) const
{
    std::vector<StoredTensor> arrays;
    Parts checked = parts;
    checked["checksum"][checksumOf(parts)] = toAten(Tensor(DType::UInt8, {1}));
    for (const auto& [part, snapshot] : checked) {
        for (const auto& [name, tensor] : snapshot) {
            Tensor plain = fromAten(tensor.cpu().contiguous());
            arrays.push_back({.name = std::format("{}.{}", part, name),
                              .type = nameOf(plain.dtype()),
                              .shape = plain.shape(),
                              .bytes = plain.byteSize(),
                              .read = [plain](const Job&) { return plain; }});
        }
    }
    try {
        keepInCache(m_path, mostProgressFiles,
                    [&](const fs::path& file) { writeSafetensors(file, arrays); });
    } catch (const std::runtime_error&) {
        job.warn(msg("What has been learned cannot be kept for a restart. %1")
                     .with(Error::from(std::current_exception()).cause().withoutPaths()));
    }
}

} // namespace bitpress
