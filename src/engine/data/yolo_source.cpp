#include "engine/core/text.h"
#include "engine/data/categories.h"
#include "engine/data/image_dataset.h"
#include "engine/formats/yaml.h"
#include "engine/tasks/detection/detection.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace bitpress {
namespace {

/// As in ROOT/images/val.
constexpr int mostLevelsToRoot = 2;
/// Labelling tools let a box overhang the photo a little.
constexpr double farthestShare = 1.1;

/// The photo's name with .txt, under "labels" in place of the last "images", or else beside it.
std::optional<fs::path> labelFileOf(const fs::path& photo)
{
    const fs::path beside = fs::absolute(photo).lexically_normal().replace_extension(".txt");
    std::string apart = beside.string();
    if (const size_t at = apart.rfind("/images/"); at != std::string::npos) {
        apart.replace(at, std::string_view("/images/").size(), "/labels/");
    }
    for (const fs::path& file : {fs::path(apart), beside}) {
        if (fs::is_regular_file(file)) {
            return file;
        }
    }
    return std::nullopt;
}

std::map<int64_t, std::string> namesOfCategories(const SourceRequest& request)
{
    std::map<int64_t, std::string> names;
    fs::path folder = fs::canonical(request.path);
    for (int level = 0; level <= mostLevelsToRoot && names.empty(); ++level) {
        for (const char* name : {"data.yaml", "dataset.yaml", "classes.txt", "obj.names"}) {
            const fs::path file = folder / name;
            if (!names.empty() || !fs::is_regular_file(file)) {
                continue;
            }
            const Json listed =
                extensionOf(file) == ".yaml"
                    ? readYamlFile(file)
                    : Json{{"names",
                            split(trimmed(readTextFile(file, request.inputSpec.settings.encoding)),
                                  '\n')}};
            const Json entries = listed.contains("names") ? listed["names"] : Json::array();
            for (const auto& [key, value] : entries.items()) {
                names[parseWholeNumber(key).value_or(-1)] =
                    value.is_string() ? trimmed(value.get<std::string>()) : value.dump();
            }
        }
        folder = folder.parent_path();
    }
    return names;
}

/// A line is a class with a centre and a size, or with a polygon's corners, in shares of the photo.
Box boxOfLine(std::string line, const Message& where)
{
    std::ranges::replace(line, '\t', ' ');
    std::vector<std::string> cells = split(trimmed(line), ' ');
    std::erase(cells, "");
    const std::optional<int64_t> category = parseWholeNumber(cells.at(0));
    std::vector<double> shares;
    for (std::string cell : std::span(cells).subspan(1)) {
        std::ranges::replace(cell, ',', '.');
        shares.push_back(parseNumber(cell, '.').value_or(HUGE_VAL));
    }
    if (!category || shares.size() < 4 || (shares.size() > 5 && shares.size() % 2 != 0) ||
        std::ranges::any_of(shares, [](double share) { return std::abs(share) > farthestShare; })) {
        throw inputError(msg("%1 is not a box in YOLO's format.").with(where),
                         msg("Write a class number, and the centre, width and height as shares of "
                             "the photo, from 0 to 1."));
    }
    if (shares.size() <= 5) { // a fifth is a score
        return {shares[0] - (shares[2] / 2), shares[1] - (shares[3] / 2), shares[2], shares[3],
                *category};
    }
    std::array<std::vector<double>, 2> axes;
    for (size_t i = 0; i < shares.size(); ++i) {
        axes[i % 2].push_back(shares[i]);
    }
    const auto [left, right] = std::ranges::minmax(axes[0]);
    const auto [top, bottom] = std::ranges::minmax(axes[1]);
    return {left, top, right - left, bottom - top, *category};
}

} // namespace

std::unique_ptr<Dataset> openYoloFolder(const SourceRequest& request,
                                        const std::vector<fs::path>& photos)
{
    const InputSpec inputSpec = withLikelyTask(request.inputSpec, {detectionTask()});
    const auto isLabelled = [](const fs::path& photo) { return labelFileOf(photo).has_value(); };
    if (inputSpec.task.annotation() != AnnotationKind::Boxes ||
        toLower(inputSpec.settings.labelColumn) == DataSettings::noColumn ||
        std::ranges::none_of(photos, isLabelled)) {
        return nullptr;
    }
    const CategoryLookup lookup(namesOfCategories(request), inputSpec);
    std::vector<std::vector<Box>> boxes;
    int64_t unlabelled = 0;
    for (const fs::path& photo : photos) {
        request.job.checkStop();
        std::vector<Box>& own = boxes.emplace_back();
        const std::optional<fs::path> file = labelFileOf(photo);
        unlabelled += file ? 0 : 1;
        const bool hasLines = file && fs::file_size(*file) > 0;
        int line = 0;
        for (const std::string& content :
             split(hasLines ? readTextFile(*file, inputSpec.settings.encoding) : "", '\n')) {
            if (++line; trimmed(content).empty()) {
                continue;
            }
            const Message where = msg("%1, line %2").with(*file, line);
            Box box = boxOfLine(content, where);
            if (const auto found = lookup.classOf(box.category, where, request.layout)) {
                box.category = *found;
                own.push_back(box);
            }
        }
    }
    if (unlabelled > 0) {
        request.job.note(msg("Photos in %1 that have no file of labels, and so no objects: %2.")
                             .with(request.path, unlabelled));
    }
    const auto annotate = [boxes = std::move(boxes)](int64_t index, Annotation& truth) {
        const auto width = static_cast<double>(truth.frame.photo.width);
        const auto height = static_cast<double>(truth.frame.photo.height);
        for (const Box& box : boxes.at(index)) {
            truth.boxes.push_back({box.left * width, box.top * height, box.width * width,
                                   box.height * height, box.category});
        }
    };
    return std::make_unique<ImageDataset>(photos, Labels{.impliedTask = detectionTask()}, inputSpec,
                                          annotate);
}

} // namespace bitpress
