#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace bitpress {

/// Shared bytes on the heap, in a mapped file or inside a LibTorch tensor.
struct Storage {
    std::shared_ptr<void> owner;
    std::byte* data = nullptr;
    size_t size = 0;
    bool mapped = false;

    /// Allocates zeroed bytes, aligned for vector instructions.
    static Storage allocate(size_t size);
    /// Maps a file copy-on-write: pages are read on first access, and writes never reach the file.
    static Storage map(const std::filesystem::path& path);

    Storage part(size_t offset, size_t length) const;
    std::string_view view() const { return {reinterpret_cast<const char*>(data), size}; }

    /// Gives a mapped file's pages back to the system; they are read again when needed.
    void release() const;
    /// Visits the bytes in order without keeping a mapped file in memory.
    void forEachChunk(const std::function<void(std::string_view)>& visit) const;
};

} // namespace bitpress
