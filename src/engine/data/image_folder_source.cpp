#include "engine/core/text.h"
#include "engine/data/class_lookup.h"
#include "engine/data/image.h"
#include "engine/data/image_dataset.h"
#include "engine/data/sources.h"

#include <algorithm>

namespace bitpress {
namespace {

std::vector<fs::path> imagesBelow(const fs::path& folder, const Job& job)
{
    std::vector<fs::path> images;
    std::vector<std::string> others;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        job.checkStop();
        const std::string name = entry->path().filename().string();
        const bool loopsBack = entry->is_symlink() && entry->is_directory() &&
                               isWithin(entry->path().parent_path(), entry->path());
        if (name.starts_with('.') || name == "__MACOSX" || loopsBack) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory()) {
            hasImageEnding(name) ? images.push_back(entry->path()) : others.push_back(name);
        }
    }
    if (!others.empty()) {
        std::ranges::sort(others);
        job.note(msg("These files in %1 are not images of a kind that Bitpress reads, and are left "
                     "out: %2.")
                     .with(folder, joinSome(others)));
    }
    std::ranges::sort(images);
    return images;
}

/// Drops a few images outside the class folders, such as a plot, so the rest keep their labels.
void dropStrayImages(std::vector<fs::path>& files, const fs::path& folder, const Job& job)
{
    const auto isStray = [&](const fs::path& file) {
        return !file.lexically_relative(folder).has_parent_path();
    };
    std::vector<std::string> names;
    for (const fs::path& file : files) {
        if (isStray(file)) {
            names.push_back(file.filename().string());
        }
    }
    if (!names.empty() && names.size() * 4 <= files.size()) {
        job.warn(msg("These images in %1 are outside its class folders, and are left out: %2.")
                     .with(folder, joinSome(names)));
        std::erase_if(files, isStray);
    }
}

/// Whether the folder holds nothing but a data set's splits, such as train and val.
bool holdsSplits(const std::set<std::string>& folders)
{
    static const std::set<std::string> splits{"train", "training",   "val",   "valid",
                                              "dev",   "validation", "test",  "testing",
                                              "eval",  "evaluation", "calib", "calibration"};
    return !folders.empty() && std::ranges::all_of(folders, [](const std::string& name) {
        return splits.contains(toLower(name));
    });
}

/// The name of each file's ancestor folder at `depth` below `root` (0 is the top); "." if none.
std::vector<std::string> foldersAt(int64_t depth, const std::vector<fs::path>& files,
                                   const fs::path& root)
{
    std::vector<std::string> folders;
    for (const fs::path& file : files) {
        const fs::path parents = file.lexically_relative(root).parent_path();
        const std::vector<fs::path> parts(parents.begin(), parents.end());
        folders.push_back(depth < std::ssize(parts) ? parts[depth].string() : ".");
    }
    return folders;
}

/// Each file's class, from its folder's name; empty if any folder matches no class.
std::vector<int64_t> classesOf(const std::vector<fs::path>& files, const SourceRequest& request)
{
    std::vector<std::string> folders = foldersAt(0, files, request.path);
    std::set<std::string> names(folders.begin(), folders.end());
    ClassLookup lookup(request.inputSpec);
    const auto isKnown = [&](const std::string& name) { return lookup.find(name).has_value(); };
    if (holdsSplits(names) && !std::ranges::all_of(names, isKnown)) {
        request.job.warn(msg("The folders %1 in %2 are splits, not classes, and all of them are "
                             "read. Give one of them to keep them apart.")
                             .with(join({names.begin(), names.end()}), request.path));
        folders = foldersAt(1, files, request.path);
        names = {folders.begin(), folders.end()};
    }
    if (!names.contains(".")) {
        lookup.settle(names, true, request);
    }
    std::vector<std::string> unknown;
    std::ranges::remove_copy_if(names, std::back_inserter(unknown), isKnown);
    if (!unknown.empty() && names.size() > 1) {
        request.job.warn(msg("The images count as unlabelled, because these folders are not named "
                             "after a class of the model: %1.")
                             .with(joinSome(unknown)));
    }
    std::vector<int64_t> classes;
    for (size_t i = 0; i < folders.size() && unknown.empty(); ++i) {
        classes.push_back(*lookup.find(folders[i]));
    }
    return classes;
}

} // namespace

std::unique_ptr<Dataset> openImageFolder(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    requireImageInput(inputSpec.signature);
    std::vector<fs::path> files = imagesBelow(path, job);
    dropStrayImages(files, path, job);
    const bool wantsLabels = inputSpec.task.classCount > 0 &&
                             toLower(inputSpec.settings.labelColumn) != DataSettings::noColumn;
    std::vector<int64_t> labels = wantsLabels ? classesOf(files, request) : std::vector<int64_t>();
    return std::make_unique<ImageDataset>(std::move(files), std::move(labels), inputSpec);
}

} // namespace bitpress
