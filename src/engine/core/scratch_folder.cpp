#include "engine/core/scratch_folder.h"

#include "engine/core/digest.h"
#include "engine/core/installation.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <mutex>
#include <random>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace bitpress {
namespace {

constexpr std::string_view anyPrefix = ".bitpress-";
constexpr std::chrono::days longestJob(7);

/// The name prefix of this machine's scratch folders. It includes a hash of the host name, because
/// a folder's lock is not visible to other machines that share the file system.
const std::string& ownPrefix()
{
    static const std::string prefix = [] {
        std::array<char, 256> host{};
        gethostname(host.data(), host.size() - 1);
        return std::string(anyPrefix) + sha256(host.data()).substr(0, 8) + "-";
    }();
    return prefix;
}

/// Where `publishOver` keeps the old folder. The random name cannot clash with other content.
fs::path backupPathIn(const fs::path& scratch)
{
    return scratch / scratch.filename();
}

/// Holds a symlink to each scratch folder outside the temporary folder, so that orphans are found.
fs::path registerFolder()
{
    return cacheFolder() / "unfinished";
}

std::vector<fs::path> scratchEntriesOf(const fs::path& folder)
{
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with(anyPrefix) && name.size() > anyPrefix.size() &&
            name.find_first_not_of("0123456789abcdef-", anyPrefix.size()) == std::string::npos) {
            found.push_back(*entry);
        }
    }
    return found;
}

/// Deletes a scratch folder, first restoring any folder in `backupPathIn`. Keeps it if that fails.
void discard(const fs::path& folder)
{
    std::error_code error;
    if (const fs::directory_iterator aside(backupPathIn(folder), error);
        aside != fs::directory_iterator()) {
        const fs::path place = folder.parent_path() / aside->path().filename();
        if (!fs::exists(place, error) && std::rename(aside->path().c_str(), place.c_str()) != 0) {
            return;
        }
    }
    fs::remove_all(folder, error);
    if (!error) {
        fs::remove(registerFolder() / folder.filename(), error);
    }
}

void reclaim(const fs::path& folder)
{
    struct stat facts{};
    if (lstat(folder.c_str(), &facts) != 0 || !S_ISDIR(facts.st_mode) ||
        facts.st_uid != geteuid()) {
        return;
    }
    using Clock = std::chrono::system_clock;
    const bool isOld = Clock::now() - Clock::from_time_t(facts.st_mtime) > longestJob;
    const FolderLock lock(folder);
    if (isOld ? !lock.isHeldByAnother()
              : lock.isHeld() && folder.filename().string().starts_with(ownPrefix())) {
        discard(folder);
    }
}

void reclaimElsewhere()
{
    std::error_code error;
    for (const fs::path& link : scratchEntriesOf(registerFolder())) {
        const fs::path folder = fs::read_symlink(link, error).replace_filename(link.filename());
        reclaim(folder);
        if (link.filename().string().starts_with(ownPrefix()) && !fs::exists(folder, error)) {
            fs::remove(link, error);
        }
    }
    reclaimScratchFolders(fs::temp_directory_path(error));
}

void reclaimElsewhereOnce()
{
    static std::once_flag once;
    std::call_once(once, reclaimElsewhere);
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

FolderLock::FolderLock(const fs::path& folder)
    : m_descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
{
    m_held = m_descriptor >= 0 && flock(m_descriptor, LOCK_EX | LOCK_NB) == 0;
    m_heldByAnother = !m_held && errno == EWOULDBLOCK;
}

FolderLock::~FolderLock()
{
    if (m_descriptor >= 0) {
        close(m_descriptor);
    }
}

ScratchFolder::ScratchFolder()
{
    createIn(fs::temp_directory_path());
    std::error_code ignored;
    fs::permissions(m_path, fs::perms::owner_all, ignored);
}

ScratchFolder::ScratchFolder(const fs::path& parent)
{
    reclaimScratchFolders(parent);
    createIn(parent);
    std::error_code ignored; // without the link, cleanup still finds it from its parent
    fs::create_directories(registerFolder(), ignored);
    fs::create_directory_symlink(m_path, registerFolder() / m_path.filename(), ignored);
}

void ScratchFolder::createIn(const fs::path& parent)
{
    reclaimElsewhereOnce();
    std::error_code error;
    fs::create_directories(parent, error);
    std::random_device random;
    while (!error) {
        m_path = fs::absolute(parent) / (ownPrefix() + std::to_string(random()));
        if (fs::create_directory(m_path, error)) {
            m_lock = std::make_unique<FolderLock>(m_path);
            // Before we locked it, another process may have reclaimed it as abandoned.
            if (!m_lock->isHeldByAnother() && fs::exists(m_path)) {
                return;
            }
        }
    }
    throw cannotWrite(parent, error);
}

ScratchFolder::~ScratchFolder()
{
    discard(m_path);
}

bool ScratchFolder::publishAs(const fs::path& destination)
{
    std::error_code error;
    fs::rename(m_path, destination, error);
    if (error && error != std::errc::directory_not_empty && error != std::errc::file_exists &&
        error != std::errc::not_a_directory) {
        throw cannotWrite(destination, error);
    }
    return !error;
}

void ScratchFolder::publishOver(const fs::path& destination)
{
    while (!publishAs(destination) && !exchangeFolders(m_path, destination)) {
        // NFS lacks RENAME_EXCHANGE. Move the old folder aside; `keeper` restores it on failure.
        const ScratchFolder keeper(destination.parent_path());
        std::error_code error;
        if (fs::create_directory(backupPathIn(keeper.path()), error)) {
            fs::rename(destination, backupPathIn(keeper.path()) / destination.filename(), error);
        }
        if (error) {
            throw cannotWrite(destination, error);
        }
        if (publishAs(destination)) {
            return;
        }
    }
}

void requireRoomIn(const fs::path& scratch)
{
    writeFile(scratch / "temporary data", std::string(size_t{1} << 20, '\0'));
}

void reclaimScratchFolders(const fs::path& parent)
{
    std::ranges::for_each(scratchEntriesOf(parent), reclaim);
}

} // namespace bitpress
