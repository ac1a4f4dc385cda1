#include "engine/export/destination.h"

#include "engine/core/digest.h"
#include "engine/core/paths.h"
#include "engine/formats/containment.h"
#include "engine/formats/manifest.h"

#include <algorithm>
#include <ranges>

namespace bitpress {
namespace {

bool isTaken(const fs::path& path)
{
    return fs::exists(fs::symlink_status(path));
}

bool holdsOnly(const fs::path& folder, const Manifest::Digests& files)
{
    return std::ranges::all_of(fs::recursive_directory_iterator(folder), [&](const auto& entry) {
        const std::string name = entry.path().lexically_relative(folder).generic_string();
        const auto isBelow = [&](const std::string& file) { return file.starts_with(name + "/"); };
        return !entry.is_symlink() &&
               (entry.is_directory() ? std::ranges::any_of(std::views::keys(files), isBelow)
                                     : name == bundle::manifestFile || files.contains(name));
    });
}

/// Renames files that have changed since the export to NAME.edited.EXT, to keep the user's work.
void keepEditedFiles(const fs::path& folder, const Manifest::Digests& files, const Job& job)
{
    for (const auto& [name, digest] : files) {
        const fs::path file = folder / name;
        if (isTaken(file) && (!fs::is_regular_file(file) || sha256OfFile(file, job) != digest)) {
            const fs::path kept =
                freePath(fs::path(file).replace_extension(".edited"), file.extension().string());
            fs::rename(file, kept);
            job.warn(msg("%1 has changed since it was exported, so it is kept as %2.")
                         .with(file, kept.filename()));
        }
    }
}

/// Replaces the bundle file by file, leaving the user's own files in place. The manifest moves
/// first, so that after an interruption "verify" names the files that are not yet the new ones.
void mergeInto(const fs::path& folder, const Manifest::Digests& old, const fs::path& staging,
               const Manifest::Digests& fresh)
{
    for (const std::string& name : std::views::keys(old)) {
        if (!fresh.contains(name) && fs::remove(folder / name)) {
            std::error_code notEmpty;
            fs::remove((folder / name).parent_path(), notEmpty);
        }
    }
    fs::rename(staging / bundle::manifestFile, folder / bundle::manifestFile);
    for (const std::string& name : std::views::keys(fresh)) {
        fs::create_directories((folder / name).parent_path());
        fs::rename(staging / name, folder / name);
    }
    std::ignore = waitForDisk(folder); // a failed sync is too late to undo
}

} // namespace

fs::path nearestExistingParent(const fs::path& folder)
{
    fs::path parent = folder.parent_path();
    while (!fs::exists(parent)) {
        parent = parent.parent_path();
    }
    return parent;
}

void Destination::requireUsable(const std::vector<fs::path>& inputs) const
{
    const Message chooseAnother = msg("Choose a new folder for the bundle.");
    if (folder.empty()) {
        throw inputError(msg("No output folder is given."), chooseAnother);
    }
    for (const fs::path& input : inputs) {
        if (!input.empty() && isWithin(input, folder)) {
            throw inputError(msg("The output folder %1 is, or holds, %2.").with(folder, input),
                             chooseAnother);
        }
    }
    const fs::path place = resolved(folder);
    if (!fs::is_directory(nearestExistingParent(place))) {
        throw inputError(msg("%1 is a file, not a folder.").with(nearestExistingParent(place)),
                         chooseAnother);
    }
    reclaimScratchFolders(place.parent_path()); // may restore this bundle after an interruption
    if (!fs::exists(place) || (fs::is_directory(place) && fs::is_empty(place))) {
        return;
    }
    if (!Manifest::ownFilesIn(place)) {
        throw inputError(
            msg("%1 exists and is not a bundle that Bitpress wrote, so it is never replaced.")
                .with(folder),
            chooseAnother);
    }
    if (!overwrite) {
        throw inputError(
            msg("%1 holds a bundle already.").with(folder),
            msg("Choose a new folder, or ask for it to be replaced%s.").pointingTo("overwrite"));
    }
    if (const std::error_code error = whyNotWritable(place)) { // renaming skips this check
        throw cannotWrite(folder, error);
    }
}

void Destination::requireNoClash(const std::vector<std::string>& names) const
{
    const std::optional<Manifest::Digests> own = Manifest::ownFilesIn(folder);
    for (const std::string& name : names) {
        if (own && !own->contains(name) && isTaken(memberOf(folder, name))) {
            throw inputError(
                msg("%1 is not a part of the bundle there, and the new bundle needs its name.")
                    .with(folder / name),
                msg("Rename it, or choose a new folder for the bundle."));
        }
    }
}

void Destination::receive(ScratchFolder& staging, const Job& job) const
{
    fs::create_directories(folder.parent_path());
    if (!staging.publishAs(folder)) {
        requireUsable({}); // the folder may have been created since the first check
        const Manifest::Digests old = Manifest::ownFilesIn(folder).value_or(Manifest::Digests());
        const Manifest::Digests fresh = Manifest::readFrom(staging.path()).digests;
        const auto names = std::views::keys(fresh);
        requireNoClash({names.begin(), names.end()});
        keepEditedFiles(folder, old, job);
        holdsOnly(folder, old) ? staging.publishOver(folder)
                               : mergeInto(folder, old, staging.path(), fresh);
    }
    std::ignore = waitForDisk(folder.parent_path()); // the bundle is in place even if this fails
}

} // namespace bitpress
