#pragma once

#include "engine/core/error.h"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace bitpress {

namespace fs = std::filesystem;

/// Throws an input error that suggests a neighbour's name if nothing is at `path`.
void requireExists(const fs::path& path);
/// With its dot, in lower case.
std::string extensionOf(const fs::path& path);
/// Whether `inner` is `outer` or lies below it, with links resolved.
bool isWithin(const fs::path& inner, const fs::path& outer);

/// Names a file in a scratch folder as the user knows it: by the folder that it is meant for.
Error cannotWrite(const fs::path& path, std::error_code reason);

std::string readFile(const fs::path& path);
void writeFile(const fs::path& path, std::string_view content);
/// The old content stays whole if this fails. Links and permissions stay as they are.
void replaceFile(const fs::path& path, std::string_view content);
/// No error if it may be written.
std::error_code whyNotWritable(const fs::path& path);
/// Returns once a file's content, or a folder's list of entries, is on the disk.
[[nodiscard]] std::error_code waitForDisk(const fs::path& path);

/// Streams to a new file. Every failure, a full disk included, is reported by `close`.
class OutputFile {
public:
    explicit OutputFile(fs::path path);

    /// Does not throw, so that C libraries can call it.
    bool write(const void* data, size_t size);
    /// Returns once the content is on the disk.
    void close();
    /// For files that need not survive a power cut.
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

/// Throws an input error if a mapped file was rewritten. A deleted one stays mapped and whole.
void requireUnchanged(const fs::path& path, const FileStamp& stamp);

} // namespace bitpress
