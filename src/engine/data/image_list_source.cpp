#include "engine/core/error.h"
#include "engine/data/categories.h"
#include "engine/data/image.h"
#include "engine/data/image_dataset.h"
#include "engine/data/label_columns.h"
#include "engine/tasks/segmentation/segmentation.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr size_t masksToInspect = 32;
constexpr int32_t white = 255;

bool namesImage(const std::string& cell)
{
    return hasImageEnding(cell);
}

bool listsImage(const TableRow& row)
{
    return std::ranges::any_of(row.cells, namesImage) && !row.cells.front().starts_with('#');
}

/// The table's rows from the first that names an image; an earlier row may be the header.
Records recordsOf(const SourceRequest& request)
{
    const fs::path& path = request.path;
    const std::vector<TableRow> rows =
        readRows(path, request.inputSpec.settings.encoding, request.job);
    const auto first = std::ranges::find_if(rows, listsImage);
    if (first == rows.end()) {
        throw inputError(msg("%1 lists no image file.").with(path),
                         msg("Give a column \"file\" with the images' paths, and a column "
                             "\"label\" if there are labels."));
    }
    Records records{path};
    for (const TableRow& above : std::span(rows.begin(), first)) {
        const bool headsLabels = Records{path, above.cells}.columnTitled(labelTitles()).has_value();
        if (above.cells.size() >= first->cells.size() &&
            (headsLabels || !records.columnTitled(labelTitles()))) {
            records.columns = above.cells;
            records.hasHeader = true;
        }
    }
    while (records.columns.size() < first->cells.size()) {
        records.columns.push_back(std::to_string(records.columns.size() + 1));
    }
    std::copy_if(first, rows.end(), std::back_inserter(records.rows), [&](const TableRow& row) {
        return row.cells != records.columns && !row.cells.front().starts_with('#');
    });
    return records;
}

std::vector<size_t> labelColumns(const Records& records, size_t file, const SourceRequest& request)
{
    std::vector<size_t> titled = labelColumnsOf(records, request.inputSpec);
    std::erase(titled, file);
    if (!titled.empty() || !request.inputSpec.settings.labelColumn.empty()) {
        return titled;
    }
    const std::vector<std::string>& cells = records.rows.front().cells;
    const auto filled = std::ssize(cells) - std::ranges::count(cells, "");
    if (!records.hasHeader && filled == 2 && cells.size() == file + 2) {
        return {file + 1};
    }
    if (filled > 1) {
        request.job.warn(
            msg("%1 has no column headed \"label\", so its images count as unlabelled.")
                .with(request.path.filename()));
    }
    return {};
}

std::vector<fs::path> filesIn(const Records& records, size_t column, const Job& job)
{
    std::vector<fs::path> files;
    for (const TableRow& row : records.rows) {
        job.checkStop();
        files.push_back(
            listedFile(row.cell(column), records.path.parent_path(), records.placeOf(row)));
    }
    return files;
}

/// Whether a model with two classes has masks in black and white, where 255 does not mean ignored.
bool areBlackAndWhite(const std::vector<fs::path>& masks, const InputSpec& inputSpec,
                      const Job& job)
{
    const auto hasOnes = [&](const fs::path& file) {
        job.checkStop();
        return std::ranges::count(decodeMask(file).values<int32_t>(), 1) > 0;
    };
    return inputSpec.task.categoryCount == 2 &&
           std::ranges::none_of(std::span(masks).first(std::min(masksToInspect, masks.size())),
                                hasOnes);
}

ImageDataset::Annotator maskReader(const std::vector<fs::path>& photos,
                                   const std::vector<fs::path>& masks, const InputSpec& inputSpec,
                                   const Job& job)
{
    return [photos, masks, isBinary = areBlackAndWhite(masks, inputSpec, job),
            offset = inputSpec.task.masks.reduceLabels ? 1 : 0,
            classes = inputSpec.task.categoryCount](int64_t index, Annotation& truth) {
        truth.mask = decodeMask(masks.at(index));
        requirePhotoSize(photos.at(index), truth.frame.photo,
                         {truth.mask.shape()[0], truth.mask.shape()[1]}, masks[index]);
        for (int32_t& value : truth.mask.values<int32_t>()) {
            if (isBinary && value == white) {
                value = 1;
            } else if (value == white && classes <= white) {
                value = ignoredPixel;
            } else if (classes > 0 && value - offset >= classes) {
                throw inputError(
                    msg("The mask %1 has the value %2, which is none of the model's classes.")
                        .with(masks[index], value),
                    msg("Give each pixel a class from 0 to %1, or 255 to leave it out.")
                        .with(classes - 1));
            } else {
                value -= offset; // 0 becomes ignoredPixel
            }
        }
    };
}

} // namespace

std::unique_ptr<Dataset> openImageList(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    const Records records = recordsOf(request);
    layout.columns = records.columns;
    std::vector<size_t> pictures;
    for (size_t column = 0; column < records.columns.size(); ++column) {
        if (namesImage(records.rows.front().cell(column))) {
            pictures.push_back(column);
        }
    }
    const InputSpec segmenter = withLikelyTask(inputSpec, {segmentationTask()});
    if (pictures.size() > 1 && segmenter.task.annotation() == AnnotationKind::Mask) {
        const std::string& chosen = inputSpec.settings.labelColumn;
        const std::optional<size_t> mask =
            chosen.empty() ? records.columnTitled({"mask", "label", "annotation", "maskpath"})
                                 .value_or(pictures[1])
                           : records.chosenColumn(chosen);
        layout.labelColumn = records.titleOf(mask);
        const auto photos = filesIn(records, pictures[pictures[0] == mask ? 1 : 0], job);
        return std::make_unique<ImageDataset>(
            photos, Labels{.impliedTask = segmentationTask()}, segmenter,
            mask ? maskReader(photos, filesIn(records, *mask, job), segmenter, job) : nullptr);
    }
    const std::vector<size_t> labels = labelColumns(records, pictures.at(0), request);
    layout.labelColumn = labels.empty() ? "" : records.columns[labels[0]];
    std::vector<fs::path> files = filesIn(records, pictures[0], job);
    return std::make_unique<ImageDataset>(std::move(files), labelsIn(records, labels, request),
                                          inputSpec);
}

} // namespace bitpress
