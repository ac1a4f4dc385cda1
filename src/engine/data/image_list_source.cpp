#include "engine/core/error.h"
#include "engine/data/class_lookup.h"
#include "engine/data/image.h"
#include "engine/data/image_dataset.h"

#include <algorithm>

namespace bitpress {
namespace {

bool namesImage(const std::string& cell)
{
    return hasImageEnding(cell);
}

bool listsImage(const TableRow& row)
{
    return std::ranges::any_of(row.cells, namesImage) && !row.cells.front().starts_with('#');
}

/// The table's rows from the first that names an image; an earlier row may be the header.
Records recordsOf(const fs::path& path, const std::string& encoding)
{
    const std::vector<TableRow> rows = readTable(path, encoding);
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

std::optional<size_t> labelColumn(const Records& records, size_t file, const SourceRequest& request)
{
    if (const std::string& chosen = request.inputSpec.settings.labelColumn; !chosen.empty()) {
        return records.chosenColumn(chosen);
    }
    if (const auto titled = records.columnTitled(labelTitles()); titled && titled != file) {
        return titled;
    }
    const std::vector<std::string>& cells = records.rows.front().cells;
    const auto filled = std::ssize(cells) - std::ranges::count(cells, "");
    if (!records.hasHeader && filled == 2 && cells.size() == file + 2) {
        return file + 1;
    }
    if (filled > 1) {
        request.job.warn(
            msg("%1 has no column headed \"label\", so its images count as unlabelled.")
                .with(request.path.filename()));
    }
    return std::nullopt;
}

fs::path locateImage(std::string name, const fs::path& list, const Message& where)
{
    fs::path file = list.parent_path() / name;
    std::error_code ignored; // a cell may not even be a valid path
    if (!fs::exists(file, ignored)) {
        std::ranges::replace(name, '\\', '/'); // written on Windows
        file = list.parent_path() / name;
    }
    if (!fs::is_regular_file(file, ignored)) {
        throw inputError(msg("%1: there is no image \"%2\".").with(where, name),
                         msg("Give each file's path from the folder that holds the list, and "
                             "remove rows that are not samples."));
    }
    return file;
}

} // namespace

std::unique_ptr<Dataset> openImageList(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    const Records records = recordsOf(path, inputSpec.settings.encoding);
    const std::vector<std::string>& cells = records.rows.front().cells;
    const size_t fileColumn = std::ranges::find_if(cells, namesImage) - cells.begin();
    layout.columns = records.columns;
    const std::optional<size_t> label = labelColumn(records, fileColumn, request);
    layout.labelColumn = records.titleOf(label);

    std::vector<fs::path> files;
    for (const TableRow& row : records.rows) {
        job.checkStop();
        files.push_back(locateImage(row.cell(fileColumn), path, records.placeOf(row)));
    }
    return std::make_unique<ImageDataset>(std::move(files),
                                          label && takesLabels(request)
                                              ? classesIn(records, *label, request)
                                              : std::vector<int64_t>(),
                                          inputSpec);
}

} // namespace bitpress
