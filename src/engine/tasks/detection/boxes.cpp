#include "engine/tasks/detection/boxes.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bitpress {
namespace {

// As Ultralytics validates its models.
constexpr double leastYoloScore = 0.001;
constexpr size_t mostYoloCandidates = 30'000;
constexpr size_t mostYoloBoxes = 300;
constexpr double yoloOverlap = 0.7;
constexpr double yoloV5Overlap = 0.6;

constexpr size_t mostSigmoidBoxes = 100;
constexpr int64_t corners = 4;
/// Four corners, a score and a class.
constexpr int64_t endToEndColumns = 6;
/// A table with more rows than this has one for each anchor, and is not yet suppressed.
constexpr int64_t mostEndToEndRows = 1000;

/// The size of a float output's axis, counted from the end; 0 if it is free or there is none.
int64_t sizeFromEnd(const OutputForm& form, size_t back)
{
    const bool exists = isFloating(form.dtype) && back <= form.axes.size();
    return exists && (form.axes.end() - back)->isFixed() ? (form.axes.end() - back)->min : 0;
}

std::optional<size_t> outputWhere(const Signature& signature,
                                  const std::function<bool(size_t, const OutputForm&)>& test)
{
    for (size_t i = 0; i < signature.outputForms.size(); ++i) {
        if (test(i, signature.outputForms[i])) {
            return i;
        }
    }
    return std::nullopt;
}

bool fitQueries(TaskSpec& spec, const Signature& signature)
{
    const auto holdsBoxes = [](const OutputForm& form) {
        return form.axes.size() == 3 && sizeFromEnd(form, 1) == corners;
    };
    // With three classes the logits have four columns too, and then they come first.
    const size_t boxes =
        signature.outputs.size() > 1 && holdsBoxes(signature.outputForms[1]) ? 1 : 0;
    const size_t logits = 1 - boxes;
    if (signature.outputs.size() < 2 || !holdsBoxes(signature.outputForms[boxes]) ||
        signature.outputForms[logits].axes.size() != 3 ||
        sizeFromEnd(signature.outputForms[logits], 2) !=
            sizeFromEnd(signature.outputForms[boxes], 2)) {
        return false;
    }
    spec.readOutputs = {logits, boxes};
    spec.categoryCount =
        sizeFromEnd(signature.outputForms[logits], 1) - (spec.boxes == BoxLayout::Detr ? 1 : 0);
    return spec.categoryCount > 0;
}

bool fitLists(TaskSpec& spec, const Signature& signature)
{
    const auto boxes = outputWhere(signature, [](size_t, const OutputForm& form) {
        return sizeFromEnd(form, 1) == corners && (form.axes.size() == 2 || form.axes.size() == 3);
    });
    const auto column = [&](bool floats) {
        return outputWhere(signature, [&](size_t, const OutputForm& form) {
            return boxes && isFloating(form.dtype) == floats &&
                   form.axes.size() + 1 == signature.outputForms[*boxes].axes.size();
        });
    };
    const auto scores = column(true);
    const auto labels = column(false);
    if (!boxes || !scores || !labels) {
        return false;
    }
    spec.readOutputs = {*boxes, *scores, *labels};
    return true;
}

bool fitTable(TaskSpec& spec, const Signature& signature, bool isStated)
{
    const OutputForm& form = signature.outputForms.at(0);
    const bool isTransposed = spec.boxes == BoxLayout::Yolo;
    const int64_t columns = sizeFromEnd(form, isTransposed ? 2 : 1);
    const int64_t rows = sizeFromEnd(form, isTransposed ? 1 : 2);
    if (form.axes.size() != 3 || (!isStated && rows != 0 && rows <= columns)) {
        return false;
    }
    spec.readOutputs = {0};
    if (spec.boxes == BoxLayout::YoloEndToEnd) {
        return columns == endToEndColumns && (isStated || (rows > 0 && rows <= mostEndToEndRows));
    }
    // Columns beyond the named classes hold mask coefficients or keypoints.
    const int64_t scores = columns - corners - (isTransposed ? 0 : 1);
    spec.categoryCount = spec.classNames.empty() ? scores : std::ssize(spec.classNames);
    return scores > 0 && spec.categoryCount <= scores;
}

/// The lengths are in the input's pixels.
Box boxAround(double x, double y, double width, double height, int64_t category, double score)
{
    return {x - (width / 2), y - (height / 2), width, height, category, score};
}

Box boxBetween(const float* edges, int64_t category, double score)
{
    return {edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1], category, score};
}

void keepBest(std::vector<Box>& boxes, size_t most)
{
    std::erase_if(boxes, [](const Box& box) {
        return !std::isfinite(box.left + box.top + box.width + box.height + box.score);
    });
    std::ranges::stable_sort(boxes, std::greater(), &Box::score);
    boxes.resize(std::min(boxes.size(), most));
}

std::vector<Box> boxesOfQueries(const TaskSpec& spec, const Tensor& logits, const Tensor& places,
                                ImageSize input)
{
    const auto width = static_cast<double>(input.width);
    const auto height = static_cast<double>(input.height);
    const int64_t classes = logits.shape()[2];
    std::vector<Box> boxes;
    for (int64_t query = 0; query < logits.shape()[1]; ++query) {
        const auto scores = logits.values<float>().subspan(query * classes, classes);
        const auto place = places.values<float>().subspan(query * corners, corners);
        const auto add = [&](int64_t category, double score) {
            boxes.push_back(boxAround(place[0] * width, place[1] * height, place[2] * width,
                                      place[3] * height, category, score));
        };
        if (spec.boxes == BoxLayout::Detr) {
            const int64_t top = topClass(scores.first(spec.categoryCount));
            double total = 0;
            for (const double score : scores) {
                total += std::exp(score - scores[top]);
            }
            add(top, 1 / total);
            continue;
        }
        for (int64_t category = 0; category < classes; ++category) {
            add(category, 1 / (1 + std::exp(-double{scores[category]})));
        }
    }
    keepBest(boxes, spec.boxes == BoxLayout::Detr ? boxes.size() : mostSigmoidBoxes);
    return boxes;
}

/// Non-maximum suppression within each class.
std::vector<Box> suppressed(std::vector<Box> candidates, double overlap)
{
    keepBest(candidates, mostYoloCandidates);
    std::vector<Box> kept;
    for (const Box& box : candidates) {
        if (kept.size() < mostYoloBoxes && std::ranges::none_of(kept, [&](const Box& better) {
                return better.category == box.category && overlapOf(box, better) > overlap;
            })) {
            kept.push_back(box);
        }
    }
    return kept;
}

std::vector<Box> boxesOfTable(const TaskSpec& spec, const Tensor& output)
{
    const Tensor table =
        spec.boxes == BoxLayout::Yolo ? output.permuted({0, 2, 1}).contiguous() : output;
    const bool hasObjectness = spec.boxes == BoxLayout::YoloV5;
    std::vector<Box> boxes;
    for (int64_t index = 0; index < table.shape()[1]; ++index) {
        const float* row = &table.values<float>()[index * table.shape()[2]];
        if (spec.boxes == BoxLayout::YoloEndToEnd) {
            if (row[corners] > leastYoloScore && std::abs(row[corners + 1]) < 1e9) {
                boxes.push_back(boxBetween(row, std::lround(row[corners + 1]), row[corners]));
            }
            continue;
        }
        for (int64_t category = 0; category < spec.categoryCount; ++category) {
            const double score = hasObjectness ? row[corners] * row[corners + 1 + category]
                                               : row[corners + category];
            if (score > leastYoloScore) {
                boxes.push_back(boxAround(row[0], row[1], row[2], row[3], category, score));
            }
        }
    }
    if (spec.boxes == BoxLayout::YoloEndToEnd) {
        keepBest(boxes, boxes.size());
        return boxes;
    }
    return suppressed(std::move(boxes), hasObjectness ? yoloV5Overlap : yoloOverlap);
}

std::vector<Box> boxesOfLists(const TaskSpec& spec, const std::vector<Tensor>& outputs,
                              int64_t sample)
{
    const bool isBatched = outputs[spec.readOutputs[0]].rank() == 3;
    const auto listAt = [&](size_t place) {
        const Tensor& output = outputs[spec.readOutputs[place]];
        return isBatched ? floatsOfSample(output, sample) : output.as(DType::Float32);
    };
    const Tensor edges = listAt(0);
    const Tensor scores = listAt(1);
    const Tensor labels = listAt(2);
    std::vector<Box> boxes;
    for (int64_t i = 0; i < std::min({edges.count() / corners, scores.count(), labels.count()});
         ++i) {
        boxes.push_back(boxBetween(&edges.values<float>()[i * corners],
                                   std::lround(labels.values<float>()[i]),
                                   scores.values<float>()[i]));
    }
    keepBest(boxes, boxes.size());
    return boxes;
}

Box inPhoto(Box box, const PhotoFrame& frame, bool clips)
{
    const auto place = [clips](double& start, double& length, double offset, double scale,
                               int64_t side) {
        start = (start - offset) / scale;
        length /= scale;
        if (clips) {
            const double end = std::clamp(start + length, 0.0, static_cast<double>(side));
            start = std::clamp(start, 0.0, static_cast<double>(side));
            length = end - start;
        }
    };
    place(box.left, box.width, frame.left, frame.scaleX, frame.photo.width);
    place(box.top, box.height, frame.top, frame.scaleY, frame.photo.height);
    return box;
}

bool isOfQueries(BoxLayout layout)
{
    return layout == BoxLayout::Detr || layout == BoxLayout::DetrSigmoid;
}

} // namespace

bool fitBoxLayout(TaskSpec& spec, const Signature& signature, const ModelCard& card)
{
    using enum BoxLayout;
    const auto fits = [&](BoxLayout layout) {
        spec.boxes = layout;
        spec.categoryCount = std::ssize(card.classNames);
        if (layout == Torchvision) {
            return fitLists(spec, signature);
        }
        return isOfQueries(layout) ? fitQueries(spec, signature)
                                   : fitTable(spec, signature, card.boxes.has_value());
    };
    if (signature.outputForms.empty()) {
        return false;
    }
    if (card.boxes) {
        return fits(*card.boxes);
    }
    if (fits(DetrSigmoid) && spec.categoryCount == std::ssize(card.classNames)) {
        return true;
    }
    return std::ranges::any_of(std::array{Torchvision, Detr, YoloEndToEnd, Yolo, YoloV5}, fits);
}

std::vector<Box> readBoxes(const TaskSpec& spec, const std::vector<Tensor>& outputs,
                           const GroundTruth& groundTruth, int64_t sample)
{
    const PhotoFrame& frame = groundTruth.annotations.at(sample).frame;
    const auto own = [&](size_t place) {
        return floatsOfSample(outputs.at(spec.readOutputs[place]), sample);
    };
    std::vector<Box> boxes;
    if (isOfQueries(spec.boxes)) {
        boxes = boxesOfQueries(spec, own(0), own(1), frame.input);
    } else {
        boxes = spec.boxes == BoxLayout::Torchvision ? boxesOfLists(spec, outputs, sample)
                                                     : boxesOfTable(spec, own(0));
    }
    for (Box& box : boxes) {
        box = inPhoto(box, frame, !isOfQueries(spec.boxes));
    }
    return boxes;
}

double confidentScore(BoxLayout layout)
{
    return layout == BoxLayout::Detr || layout == BoxLayout::Torchvision ? 0.5 : 0.25;
}

double overlapOf(const Box& first, const Box& second)
{
    const double width = std::min(first.left + first.width, second.left + second.width) -
                         std::max(first.left, second.left);
    const double height = std::min(first.top + first.height, second.top + second.height) -
                          std::max(first.top, second.top);
    if (width <= 0 || height <= 0) {
        return 0;
    }
    const double shared = width * height;
    const double own = first.width * first.height;
    return shared / (second.isCrowd ? own : own + (second.width * second.height) - shared);
}

} // namespace bitpress
