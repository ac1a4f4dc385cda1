#pragma once

#include "engine/core/files.h"

namespace bitpress {

/// Holds a folder against other processes, until it goes or its process ends in whatever way.
class FolderLock {
public:
    /// Does not wait.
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

/// A hidden folder with a fresh name, removed with its content unless it is published. One that a
/// killed process left is removed when the next is made.
class ScratchFolder {
public:
    /// In the system's temporary folder, for this user alone.
    ScratchFolder();
    /// In `parent`, which is created if needed; publishing works within one file system.
    explicit ScratchFolder(const fs::path& parent);
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const fs::path& path() const { return m_path; }

    /// Makes the folder appear as `destination` in one step. False, and nothing happens, if
    /// anything but an empty folder is there.
    [[nodiscard]] bool publishAs(const fs::path& destination);
    /// The same, but replaces what is there.
    void publishOver(const fs::path& destination);

private:
    void createIn(const fs::path& parent);

    fs::path m_path;
    std::unique_ptr<FolderLock> m_lock;
};

/// Throws with the system's reason if a scratch folder takes no more data. For after a library has
/// failed to write there without saying why.
void requireRoomIn(const fs::path& scratch);

/// Removes the scratch folders that killed processes left in `parent`, and puts back a folder that
/// one of them had set aside.
void reclaimScratchFolders(const fs::path& parent);

} // namespace bitpress
