#include "engine/data/class_folders.h"

#include "engine/core/text.h"
#include "engine/data/class_lookup.h"

#include <algorithm>

namespace bitpress {
namespace {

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

} // namespace

std::vector<fs::path> filesBelow(const fs::path& folder, const Job& job)
{
    std::vector<fs::path> files;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        job.checkStop();
        const std::string name = entry->path().filename().string();
        const bool loopsBack = entry->is_symlink() && entry->is_directory() &&
                               isWithin(entry->path().parent_path(), entry->path());
        if (name.starts_with('.') || name == "__MACOSX" || loopsBack) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory()) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<int64_t> classesOfFolders(const std::vector<fs::path>& files,
                                      const SourceRequest& request)
{
    if (request.inputSpec.task.classCount == 0 ||
        toLower(request.inputSpec.settings.labelColumn) == DataSettings::noColumn) {
        return {};
    }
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
        request.job.warn(msg("The samples count as unlabelled, because these folders are not named "
                             "after a class of the model: %1.")
                             .with(joinSome(unknown)));
    }
    std::vector<int64_t> classes;
    for (size_t i = 0; i < folders.size() && unknown.empty(); ++i) {
        classes.push_back(*lookup.find(folders[i]));
    }
    return classes;
}

} // namespace bitpress
