#include "engine/core/storage.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/mapping_guard.h"
#include "engine/core/memory.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <new>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace bitpress {

Storage Storage::allocate(size_t size)
{
    static constexpr std::align_val_t alignment{64};
    requireMemory(static_cast<int64_t>(size));
    void* block = ::operator new(size, alignment);
    std::memset(block, 0, size);
    std::shared_ptr<void> owner(block, [](void* bytes) { ::operator delete(bytes, alignment); });
    return {std::move(owner), static_cast<std::byte*>(block), size};
}

Storage Storage::map(const fs::path& path)
{
    requireExists(path);
    if (!fs::is_regular_file(path)) {
        throw inputError(msg("%1 is a folder, a pipe or a device, not a file.").with(path),
                         msg("Check the path."));
    }
    const size_t size = fs::file_size(path);
    if (size == 0) {
        return {};
    }
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* address = descriptor < 0 ? MAP_FAILED
                                   : mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_NORESERVE, descriptor, 0);
    const std::string reason = std::generic_category().message(errno);
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (address == MAP_FAILED) {
        throw inputError(msg("Cannot read %1: %2.").with(path, reason),
                         msg("Check the path and its permissions."));
    }
    std::shared_ptr<void> owner(
        address, [size, guard = guardMapping(address, size, path)](void* bytes) mutable {
            guard.reset();
            munmap(bytes, size);
        });
    return {std::move(owner), static_cast<std::byte*>(address), size, true};
}

Storage Storage::part(size_t offset, size_t length) const
{
    if (offset > size || length > size - offset) {
        throw std::out_of_range("the data ends too early");
    }
    return {owner, data + offset, length, mapped};
}

void Storage::release() const
{
    if (mapped && size > 0) {
        const size_t intoPage = reinterpret_cast<std::uintptr_t>(data) % sysconf(_SC_PAGESIZE);
        madvise(data - intoPage, size + intoPage, MADV_DONTNEED);
    }
}

void Storage::forEachChunk(const std::function<void(std::string_view)>& visit) const
{
    constexpr size_t chunkSize = size_t{8} << 20;
    for (size_t offset = 0; offset < size; offset += chunkSize) {
        const Storage chunk = part(offset, std::min(chunkSize, size - offset));
        visit(chunk.view());
        chunk.release();
    }
}

} // namespace bitpress
