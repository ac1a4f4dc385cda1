#pragma once

#include "engine/core/error.h"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace bitpress {

namespace fs = std::filesystem;

/// Throws an input error if `path` does not exist, suggesting a similar name from its folder.
void requireExists(const fs::path& path);
/// The lower-case extension, including its dot.
std::string extensionOf(const fs::path& path);
/// Whether `inner` is `outer` or lies below it, with links resolved.
bool isWithin(const fs::path& inner, const fs::path& outer);

/// The error for a failed write. For a scratch file it names the scratch folder's parent.
Error cannotWrite(const fs::path& path, std::error_code reason);

std::string readFile(const fs::path& path);
void writeFile(const fs::path& path, std::string_view content);
/// Replaces the content atomically, keeping symlinks and permissions. A failure changes nothing.
void replaceFile(const fs::path& path, std::string_view content);
/// Why `path` cannot be written; an empty code if it can.
std::error_code whyNotWritable(const fs::path& path);
/// Returns once a file's content, or a folder's list of entries, is on the disk.
[[nodiscard]] std::error_code waitForDisk(const fs::path& path);

/// Streams to a new file. Write failures, a full disk included, are thrown by `close`.
class OutputFile {
public:
    explicit OutputFile(fs::path path);

    /// Returns false on failure instead of throwing, so that C libraries can call it.
    bool write(const void* data, size_t size);
    /// Returns once the content is on the disk.
    void close();
    /// Closes without fsync, for files that need not survive a power cut.
    void closeWithoutWaiting();

private:
    fs::path m_path;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file;
    int m_errorNumber = 0;
};

/// Tells whether a file was rewritten, without reading it.
struct FileStamp {
    std::uintmax_t size = 0;
    fs::file_time_type modified;

    static FileStamp of(const fs::path& path);
    bool operator==(const FileStamp&) const = default;
};

/// Throws an input error if the file differs from `stamp`. Deletion is fine: mappings survive it.
void requireUnchanged(const fs::path& path, const FileStamp& stamp);

} // namespace bitpress
