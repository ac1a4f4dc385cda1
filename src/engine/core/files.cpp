#include "engine/core/files.h"

#include "engine/core/memory.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace bitpress {

void requireExists(const fs::path& path)
{
    std::error_code error;
    if (fs::exists(path, error)) {
        return;
    }
    if (error) {
        throw inputError(msg("Cannot read %1: %2.").with(path, error.message()),
                         msg("Check the path and its permissions."));
    }
    std::vector<std::string> neighbours;
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        neighbours.push_back(entry.path().filename().string());
    }
    std::ranges::sort(neighbours);
    throw inputError(msg("%1 does not exist.").with(path),
                     suggestion(path.filename().string(), neighbours, msg("Check the path.")));
}

std::string extensionOf(const fs::path& path)
{
    return toLower(path.extension().string());
}

bool isWithin(const fs::path& inner, const fs::path& outer)
{
    const fs::path relative = fs::weakly_canonical(fs::absolute(inner))
                                  .lexically_relative(fs::weakly_canonical(fs::absolute(outer)));
    return !relative.empty() && *relative.begin() != "..";
}

Error cannotWrite(const fs::path& path, std::error_code reason)
{
    const bool isScratch = path.parent_path().filename().string().starts_with(".bitpress-");
    return workError(
        isScratch ? msg("Cannot write %1 in %2: %3.")
                        .with(path.filename(), path.parent_path().parent_path(), reason.message())
                  : msg("Cannot write %1: %2.").with(path, reason.message()),
        msg("Check the folder's permissions and free space, or choose another."));
}

std::string readFile(const fs::path& path)
{
    requireExists(path);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               &std::fclose);
    std::string content;
    std::array<char, 65536> chunk{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        if (content.size() + chunk.size() > content.capacity()) {
            requireMemory(2 * std::ssize(content));
        }
        content.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw inputError(
            msg("Cannot read %1: %2.").with(path, std::generic_category().message(errno)),
            msg("Check the path and its permissions."));
    }
    return content;
}

void writeFile(const fs::path& path, std::string_view content)
{
    OutputFile file(path);
    file.write(content.data(), content.size());
    file.close();
}

void replaceFile(const fs::path& path, std::string_view content)
{
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    const fs::file_status old = fs::status(target);
    if (const std::error_code error = whyNotWritable(target); error && fs::exists(old)) {
        throw cannotWrite(path, error); // rename ignores the file's permissions
    }
    const ScratchFolder scratch(target.parent_path());
    const fs::path written = scratch.path() / target.filename();
    writeFile(written, content);
    std::error_code error;
    if (fs::exists(old)) {
        fs::permissions(written, old.permissions(), error); // unsupported on some file systems
    }
    fs::rename(written, target, error);
    if (error) {
        throw cannotWrite(path, error);
    }
    std::ignore = waitForDisk(target.parent_path()); // the file is already replaced
}

std::error_code whyNotWritable(const fs::path& path)
{
    return {access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

std::error_code waitForDisk(const fs::path& path)
{
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // EINVAL is ignored: some network file systems cannot fsync a folder.
    const bool failed = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL);
    const std::error_code error(failed ? errno : 0, std::generic_category());
    if (descriptor >= 0) {
        close(descriptor);
    }
    return error;
}

OutputFile::OutputFile(fs::path path)
    : m_path(std::move(path)), m_file(std::fopen(m_path.c_str(), "wb"), &std::fclose)
{
    if (!m_file) {
        throw cannotWrite(m_path, {errno, std::generic_category()});
    }
}

bool OutputFile::write(const void* data, size_t size)
{
    if (m_errorNumber == 0 && size > 0 && std::fwrite(data, 1, size, m_file.get()) != size) {
        m_errorNumber = errno;
    }
    return m_errorNumber == 0;
}

void OutputFile::close()
{
    if (m_errorNumber == 0 &&
        (std::fflush(m_file.get()) != 0 || fsync(fileno(m_file.get())) != 0)) {
        m_errorNumber = errno;
    }
    closeWithoutWaiting();
}

void OutputFile::closeWithoutWaiting()
{
    if (std::fclose(m_file.release()) != 0 && m_errorNumber == 0) {
        m_errorNumber = errno;
    }
    if (m_errorNumber != 0) {
        throw cannotWrite(m_path, {m_errorNumber, std::generic_category()});
    }
}

FileStamp FileStamp::of(const fs::path& path)
{
    std::error_code ignored; // a missing file gets a stamp that no real file has
    return {fs::file_size(path, ignored), fs::last_write_time(path, ignored)};
}

void requireUnchanged(const fs::path& path, const FileStamp& stamp)
{
    if (fs::exists(path) && FileStamp::of(path) != stamp) {
        throw inputError(msg("%1 has changed since it was opened.").with(path),
                         msg("Open it again."));
    }
}

} // namespace bitpress
