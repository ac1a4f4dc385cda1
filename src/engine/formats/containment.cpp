#include "engine/formats/containment.h"

#include "engine/core/installation.h"
#include "engine/core/paths.h"

#include <algorithm>

namespace bitpress {
namespace {

/// A lexical prefix test. `outer` is not resolved, since it could itself be a link to anywhere.
bool liesBelow(const fs::path& inner, const fs::path& outer)
{
    return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first ==
           outer.end();
}

/// Whether `folder` is in a hub cache snapshot that may link to `target`. Both must be resolved.
bool isBlobOfSnapshot(const fs::path& target, const fs::path& folder)
{
    for (fs::path part = folder; part.has_relative_path(); part = part.parent_path()) {
        const fs::path entry = part.parent_path();
        if (part.filename() == "snapshots" && entry.filename().string().starts_with("models--")) {
            // The user's own cache is trusted, since only the hub's client creates links there.
            return liesBelow(target, entry / "blobs") || isWithin(entry, hubCacheFolder());
        }
    }
    return false;
}

Error leadsOutside(const fs::path& path, const fs::path& target)
{
    return inputError(msg("%1 leads to %2, outside its folder.").with(path, target),
                      msg("If you know that file and mean to use it, copy it into the folder."));
}

/// Throws if `path` leads outside `root`, which must be resolved, or is a pipe or a device.
void requireContained(const fs::path& path, const fs::path& root)
{
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    if (error && error != std::errc::permission_denied) { // the later read reports that
        throw inputError(msg("Cannot read %1: %2.").with(path, error.message()),
                         msg("Check the path and its permissions."));
    }
    if (!error && !liesBelow(target, root) && !isBlobOfSnapshot(target, root)) {
        throw leadsOutside(path, target);
    }
    if (fs::is_other(path, error)) {
        throw inputError(msg("%1 is a folder, a pipe or a device, not a file.").with(path),
                         msg("Check the path."));
    }
}

} // namespace

fs::path memberOf(const fs::path& folder, const fs::path& name)
{
    fs::path path = folder / name;
    const fs::path root = resolved(folder);
    if (name.is_absolute() || std::ranges::find(name, "..") != name.end() ||
        name.native().find('\0') != std::string::npos) {
        throw inputError(msg("%1 names \"%2\", outside its folder.").with(root, name.c_str()),
                         msg("If you know that file and mean to use it, copy it into the folder."));
    }
    requireContained(fs::absolute(path), root);
    std::error_code error;
    for (fs::recursive_directory_iterator entry(path, error);
         entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        requireContained(fs::absolute(*entry), root);
        if (entry->is_symlink() && fs::is_directory(*entry, error)) { // it could form a cycle
            throw leadsOutside(*entry, fs::canonical(*entry));
        }
    }
    return path;
}

void requireFilesContained(const fs::path& folder)
{
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!entry.is_directory(error) && !entry.path().filename().string().starts_with('.')) {
            requireContained(fs::absolute(entry), resolved(folder));
        }
    }
}

} // namespace bitpress
