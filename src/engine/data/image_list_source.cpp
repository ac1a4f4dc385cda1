#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/class_lookup.h"
#include "engine/data/image.h"
#include "engine/data/image_dataset.h"
#include "engine/data/sources.h"
#include "engine/formats/table.h"

#include <algorithm>

namespace bitpress {
namespace {

struct Columns {
    size_t file = 0;
    std::optional<size_t> label;
};

bool namesImage(const std::string& cell)
{
    return hasImageEnding(cell);
}

bool listsImage(const TableRow& row)
{
    return std::ranges::any_of(row.cells, namesImage) && !row.cells.front().starts_with('#');
}

/// The column with the first of `titles` that the header has.
std::optional<size_t> columnTitled(const TableRow& header, const std::vector<std::string>& titles)
{
    const auto plain = [](const std::string& cell) {
        std::string title = toLower(cell);
        std::erase_if(title, [](char c) { return c < 'a' || c > 'z'; });
        return title;
    };
    for (const std::string& title : titles) {
        if (const auto cell = std::ranges::find(header.cells, title, plain);
            cell != header.cells.end()) {
            return cell - header.cells.begin();
        }
    }
    return std::nullopt;
}

/// `above` holds the title and header rows, if any; `first` is the first row of samples.
Columns findColumns(std::span<const TableRow> above, const TableRow& first, const fs::path& path,
                    const Job& job)
{
    Columns columns;
    columns.file = std::ranges::find_if(first.cells, namesImage) - first.cells.begin();
    for (const TableRow& header : above) {
        const std::optional<size_t> label =
            columnTitled(header, {"label", "labels", "labelid", "classid", "classindex", "target",
                                  "class", "category", "y", "classname", "labelname"});
        columns.label = label && label != columns.file ? label : columns.label;
    }
    const auto filled =
        std::ranges::count_if(first.cells, [](const std::string& cell) { return !cell.empty(); });
    const bool hasHeader = !above.empty() && above.back().cells.size() >= first.cells.size();
    if (!columns.label && !hasHeader && filled == 2 && first.cells.size() == columns.file + 2) {
        columns.label = columns.file + 1;
    } else if (!columns.label && filled > 1) {
        job.warn(msg("%1 has no column headed \"label\", so its images count as unlabelled.")
                     .with(path.filename()));
    }
    return columns;
}

fs::path locateImage(std::string name, const fs::path& list, const Message& where)
{
    fs::path file = list.parent_path() / name;
    if (!fs::exists(file)) {
        std::ranges::replace(name, '\\', '/'); // written on Windows
        file = list.parent_path() / name;
    }
    if (!fs::is_regular_file(file)) {
        throw inputError(msg("%1: there is no image \"%2\".").with(where, name),
                         msg("Give each file's path from the folder that holds the list, and "
                             "remove rows that are not samples."));
    }
    return file;
}

} // namespace

std::unique_ptr<Dataset> openImageList(const fs::path& path, const Consumer& consumer,
                                       const Job& job)
{
    requireImageInput(consumer.signature);
    const std::vector<TableRow> rows = readTable(path);
    const auto first = std::ranges::find_if(rows, listsImage);
    if (first == rows.end()) {
        throw inputError(msg("%1 lists no JPEG, PNG or WebP file.").with(path),
                         msg("Give a column \"file\" with the images' paths, and a column "
                             "\"label\" if there are labels."));
    }
    Columns columns = findColumns({rows.begin(), first}, *first, path, job);
    if (columns.label && consumer.signature.classCount == 0) {
        job.warn(msg("The labels are not used, because the model's first output is not a score "
                     "for each class."));
        columns.label.reset();
    }

    const ClassLookup classes(consumer);
    std::vector<fs::path> files;
    std::vector<int64_t> labels;
    for (const TableRow& row : std::span(first, rows.end())) {
        job.checkStop();
        const bool repeatsHeader = first != rows.begin() && row.cells == (first - 1)->cells;
        if (repeatsHeader || row.cells.front().starts_with('#')) {
            continue;
        }
        const Message where = msg("%1, line %2").with(path, row.line);
        files.push_back(locateImage(row.cell(columns.file), path, where));
        if (columns.label) {
            labels.push_back(classes.require(row.cell(*columns.label), where));
        }
    }
    return std::make_unique<ImageDataset>(std::move(files), std::move(labels), consumer, job);
}

} // namespace bitpress
