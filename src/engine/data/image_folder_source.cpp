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

/// A few images beside the class folders, such as a plot, must not cost the others their labels.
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

/// The class of each folder name, or none if they cannot all be told.
std::map<std::string, int64_t> classesOf(const std::set<std::string>& folders,
                                         const SourceRequest& request)
{
    const auto& [path, consumer, job, layout] = request;
    const ClassLookup lookup(consumer);
    std::map<std::string, int64_t> classes;
    std::vector<std::string> unknown;
    for (const std::string& folder : folders) {
        if (folder != ".") {
            layout.labels[folder] = lookup.find(folder);
        }
        if (const std::optional<int64_t> index = lookup.find(folder)) {
            classes[folder] = *index;
        } else {
            unknown.push_back(folder);
        }
    }
    if (unknown.empty()) {
        return classes;
    }
    classes.clear();
    if (std::ssize(folders) == consumer.task.classCount && consumer.card.classNames.empty()) {
        job.note(msg("The model has no class names, so the folders are numbered in sorted order, "
                     "as torchvision's ImageFolder numbers them."));
        for (const std::string& folder : folders) {
            layout.labels[folder] = std::ssize(classes);
            classes.emplace(folder, std::ssize(classes));
        }
    } else if (folders.size() > 1) {
        job.warn(msg("The images count as unlabelled, because these folders are not named after a "
                     "class of the model: %1.")
                     .with(joinSome(unknown)));
    }
    return classes;
}

} // namespace

std::unique_ptr<Dataset> openImageFolder(const SourceRequest& request)
{
    const auto& [path, consumer, job, layout] = request;
    requireImageInput(consumer.signature);
    std::vector<fs::path> files = imagesBelow(path, job);
    dropStrayImages(files, path, job);
    std::vector<std::string> folders; // "." for an image outside any class folder
    for (const fs::path& file : files) {
        const fs::path relative = file.lexically_relative(path);
        folders.push_back(relative.has_parent_path() ? relative.begin()->string() : ".");
    }
    std::vector<int64_t> labels;
    if (consumer.task.classCount > 0) {
        const auto classes = classesOf({folders.begin(), folders.end()}, request);
        for (size_t i = 0; i < folders.size() && !classes.empty(); ++i) {
            labels.push_back(classes.at(folders[i]));
        }
    }
    return std::make_unique<ImageDataset>(std::move(files), std::move(labels), consumer, job);
}

} // namespace bitpress
