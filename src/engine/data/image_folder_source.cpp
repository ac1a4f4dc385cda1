#include "engine/core/text.h"
#include "engine/data/class_folders.h"
#include "engine/data/image.h"
#include "engine/data/image_dataset.h"

#include <algorithm>

namespace bitpress {
namespace {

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

} // namespace

std::unique_ptr<Dataset> openImageFolder(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    std::vector<fs::path> files;
    std::vector<std::string> others;
    for (const fs::path& file : filesBelow(path, job)) {
        hasImageEnding(file) ? files.push_back(file) : others.push_back(file.filename().string());
    }
    if (std::unique_ptr<Dataset> withBoxes = openYoloFolder(request, files)) {
        return withBoxes;
    }
    if (!others.empty()) {
        std::ranges::sort(others);
        job.note(msg("These files in %1 are not images of a kind that Bitpress reads, and are left "
                     "out: %2.")
                     .with(path, joinSome(others)));
    }
    dropStrayImages(files, path, job);
    const Labels labels{classesOfFolders(files, request)};
    return std::make_unique<ImageDataset>(std::move(files), labels, inputSpec);
}

} // namespace bitpress
