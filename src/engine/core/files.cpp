#include "engine/core/files.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>

#include <fcntl.h>
#include <unistd.h>

namespace bitpress {
namespace {

Error cannotWrite(const fs::path& path, const std::string& reason)
{
    return workError(msg("Cannot write %1: %2.").with(path, reason),
                     msg("Check the folder's permissions and free space, or choose another."));
}

bool exchangeFolders(const fs::path& a, const fs::path& b)
{
#ifdef __linux__
    return renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
#else
    return false;
#endif
}

} // namespace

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

std::string readFile(const fs::path& path)
{
    requireExists(path);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               &std::fclose);
    std::string content;
    std::array<char, 65536> chunk{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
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
    const ScratchFolder scratch(fs::absolute(path).parent_path());
    writeFile(scratch.path() / path.filename(), content);
    fs::rename(scratch.path() / path.filename(), path);
}

OutputFile::OutputFile(fs::path path)
    : m_path(std::move(path)), m_file(std::fopen(m_path.c_str(), "wb"), &std::fclose)
{
    if (!m_file) {
        throw cannotWrite(m_path, std::generic_category().message(errno));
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
        throw cannotWrite(m_path, std::generic_category().message(m_errorNumber));
    }
}

ScratchFolder::ScratchFolder() : ScratchFolder(fs::temp_directory_path()) {}

ScratchFolder::ScratchFolder(const fs::path& parent)
{
    std::error_code error;
    fs::create_directories(parent, error);
    std::random_device random;
    while (!error) {
        m_path = fs::absolute(parent) / (".bitpress-" + std::to_string(random()));
        if (fs::create_directory(m_path, error)) {
            return;
        }
    }
    throw cannotWrite(parent, error.message());
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

void ScratchFolder::publishAs(const fs::path& destination)
{
    if (!fs::exists(destination)) {
        fs::rename(m_path, destination);
        return;
    }
    if (exchangeFolders(m_path, destination)) {
        return; // the destructor removes the old content
    }
    // No exchange on this file system: set the old folder aside until the new one is in place.
    const fs::path old = m_path.string() + "-replaced";
    fs::rename(destination, old);
    try {
        fs::rename(m_path, destination);
    } catch (const fs::filesystem_error&) {
        fs::rename(old, destination);
        throw;
    }
    m_path = old;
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
