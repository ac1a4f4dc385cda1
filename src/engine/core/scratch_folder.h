#pragma once

#include "engine/core/files.h"

namespace bitpress {

/// An exclusive inter-process lock on a folder, released on destruction or when the process dies.
class FolderLock {
public:
    /// Tries to take the lock without blocking; check `isHeld`.
    explicit FolderLock(const fs::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    /// Both are false where the file system has no locks.
    bool isHeld() const { return m_held; }
    bool isHeldByAnother() const { return m_heldByAnother; }

private:
    int m_descriptor;
    bool m_held = false;
    bool m_heldByAnother = false;
};

/// A hidden, uniquely named folder that is deleted on destruction unless it was published. Those
/// left by killed processes are deleted when the next one is created.
class ScratchFolder {
public:
    /// Creates it in the system's temporary folder, accessible only to this user.
    ScratchFolder();
    /// Creates it in `parent`, made if needed. It can be published only on that file system.
    explicit ScratchFolder(const fs::path& parent);
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const fs::path& path() const { return m_path; }

    /// Atomically renames the folder to `destination`. Returns false and does nothing if anything
    /// but an empty folder is there.
    [[nodiscard]] bool publishAs(const fs::path& destination);
    /// Like `publishAs`, but replaces an existing `destination`.
    void publishOver(const fs::path& destination);

private:
    void createIn(const fs::path& parent);

    fs::path m_path;
    std::unique_ptr<FolderLock> m_lock;
};

/// Test-writes 1 MiB into a scratch folder, and throws with the system's reason on failure.
/// Explains a library's failed write when the library gives no reason.
void requireRoomIn(const fs::path& scratch);

/// Removes the scratch folders that killed processes left in `parent`, and restores any folder that
/// an interrupted `publishOver` had moved away.
void reclaimScratchFolders(const fs::path& parent);

} // namespace bitpress
