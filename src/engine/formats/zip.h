#pragma once

#include "engine/core/job.h"
#include "engine/core/storage.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bitpress {

/// A zip file whose uncompressed entries are memory-mapped rather than copied.
class ZipArchive {
public:
    explicit ZipArchive(std::filesystem::path path);

    /// The entries' names, sorted.
    std::vector<std::string> names() const;
    bool contains(const std::string& name) const { return m_entries.contains(name); }

    int64_t sizeOf(const std::string& name) const { return entryNamed(name).size; }
    /// Throws an input error if the entry is missing or fails its checksum.
    Storage read(const std::string& name, const Job& job = {}) const;

private:
    struct Entry {
        int64_t headerOffset = 0;
        int64_t storedSize = 0;
        int64_t size = 0;
        uint32_t checksum = 0;
        int method = 0;
    };

    const Entry& entryNamed(const std::string& name) const;
    Storage storedBytes(const Entry& entry) const;

    std::filesystem::path m_path;
    Storage m_file;
    std::map<std::string, Entry> m_entries;
};

enum class ZipUse {
    Persistent, ///< deflated, and on the disk when the call returns
    Temporary,  ///< uncompressed and not synced, for handing to another process
};

/// Builds a small archive in memory. The same entries always give the same bytes.
void writeZip(const std::filesystem::path& path, const std::map<std::string, std::string>& entries,
              ZipUse use = ZipUse::Persistent);

} // namespace bitpress
