#include "engine/reports/differences.h"

#include "engine/core/text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace bitpress {
namespace {

constexpr double noticeableErrorRatio = 1.12; // about 1 dB
constexpr double noticeableSizeRatio = 1.02;  // ignores bytes spent on scales and shapes
constexpr double noticeableBytes = 64;

std::vector<Cell> cellsOf(const SizeBreakdown& sizeBreakdown, const std::string& path)
{
    std::vector<Cell> cells(moduleColumns().size());
    const std::optional<int> index = sizeBreakdown.tree.find(path);
    if (!index) {
        cells[0].text = msg("absent");
        return cells;
    }
    if (const int64_t bytes = sizeBreakdown.tree.at(*index).bytes; sizeBreakdown.knowsBytes) {
        cells[1] = {bytes > 0 ? Message::verbatim(formatBytes(bytes)) : Message(),
                    static_cast<double>(bytes)};
    }
    if (const auto layer = sizeBreakdown.layers.find(path); layer != sizeBreakdown.layers.end()) {
        cells[0].text = layer->second.scheme;
        if (const std::optional<double> sqnr = layer->second.sqnr) {
            const double percent = 100 * relativeError(*sqnr);
            cells[2] = {msg("%1%").with(formatFixed(percent, 1)), percent};
        }
    }
    return cells;
}

void markSmaller(Cell& left, Cell& right, double noticeableRatio)
{
    if (!left.number || !right.number) {
        return;
    }
    if (*left.number > *right.number * noticeableRatio) {
        right.mark = Cell::Mark::Better;
    } else if (*right.number > *left.number * noticeableRatio) {
        right.mark = Cell::Mark::Worse;
    }
}

void flatten(const Json& value, const std::string& key,
             std::map<std::string, std::string>& settings)
{
    if (value.is_object() || (value.is_array() && !value.empty() && value[0].is_object())) {
        for (const auto& [name, inner] : value.items()) {
            flatten(inner, childPath(key, name), settings);
        }
    } else {
        const std::string text = value.is_string() ? value.get<std::string>() : "";
        settings[key] =
            text.empty() ? value.dump(-1, ' ', false, Json::error_handler_t::replace) : text;
    }
}

} // namespace

std::vector<Grid::Column> moduleColumns()
{
    return {{msg("Scheme")},
            {msg("Size"), msg("Of the weights that the file stores for it")},
            {msg("Error"), msg("At its output, with what earlier layers added; simulated when a "
                               "bundle is exported with evaluation samples")}};
}

std::vector<AlignedModule> alignModules(const SizeBreakdown& left, const SizeBreakdown& right)
{
    ModuleTree both = left.tree;
    for (const Module& module : right.tree.modules()) {
        both.add(module.path);
    }
    std::vector<AlignedModule> aligned;
    for (const Module& module : both.modules()) {
        std::vector<Cell> first = cellsOf(left, module.path);
        std::vector<Cell> second = cellsOf(right, module.path);
        // ONNX files omit modules without weights, so their absence is not a difference.
        const bool hasWeights =
            left.layers.contains(module.path) || right.layers.contains(module.path);
        const bool bothNamed = !first[0].text.empty() && !second[0].text.empty();
        if (!hasWeights) {
            first[0] = second[0] = {};
        } else if (bothNamed && first[0].text.text() != second[0].text.text()) {
            first[0].mark = second[0].mark = Cell::Mark::Differs;
        }
        if (std::abs(first[1].number.value_or(0) - second[1].number.value_or(0)) >
            noticeableBytes) {
            markSmaller(first[1], second[1], noticeableSizeRatio);
        }
        markSmaller(first[2], second[2], noticeableErrorRatio);
        const bool differs =
            std::ranges::count(second, Cell::Mark::None, &Cell::mark) < std::ssize(second);
        aligned.push_back({module.path, module.parent, {first, second}});
        for (auto i = static_cast<int>(aligned.size()) - 1; differs && i >= 0;
             i = aligned[i].parent) {
            aligned[i].differs = true;
        }
    }
    return aligned;
}

Grid layerDifferences(const ComparedModel& left, const ComparedModel& right)
{
    Grid grid{.title = msg("Layers that differ between %1 and %2").with(left.label, right.label),
              .columns = {{msg("Module")}}};
    for (const ComparedModel* model : {&left, &right}) {
        for (const auto& [title, detail] : moduleColumns()) {
            grid.columns.push_back({msg("%1: %2").with(model->label, title), detail});
        }
    }
    for (const auto& [path, parent, sides, differs] :
         alignModules(left.sizeBreakdown, right.sizeBreakdown)) {
        if (differs && (left.sizeBreakdown.layers.contains(path) ||
                        right.sizeBreakdown.layers.contains(path))) {
            std::vector<Cell>& row =
                grid.rows.emplace_back(1, Cell{Message::verbatim(displayPath(path))});
            for (const std::vector<Cell>& side : sides) {
                row.insert(row.end(), side.begin(), side.end());
            }
        }
    }
    return grid;
}

Grid recipeDifferences(const std::vector<ComparedModel>& models)
{
    Grid grid{.title = msg("Recipes"), .columns = {{msg("Setting")}}};
    std::vector<std::map<std::string, std::string>> recipes;
    std::set<std::string> keys;
    for (const ComparedModel& model : models) {
        if (model.recipe) {
            grid.columns.push_back({Message::verbatim(model.label)});
            flatten(model.recipe->toJson(), "", recipes.emplace_back());
            for (const auto& [key, value] : recipes.back()) {
                keys.insert(key);
            }
        }
    }
    for (const std::string& key : keys) {
        std::vector<Cell> row{{Message::verbatim(key)}};
        bool differs = false;
        for (auto& settings : recipes) {
            const bool same = settings[key] == recipes.front()[key];
            row.push_back({.text = Message::verbatim(settings[key]),
                           .mark = same ? Cell::Mark::None : Cell::Mark::Differs});
            differs = differs || !same;
        }
        if (differs) {
            grid.rows.push_back(row);
        }
    }
    grid.caption = recipes.size() < 2  ? msg("Two or more bundles are needed to compare recipes.")
                   : grid.rows.empty() ? msg("The recipes are the same.")
                                       : msg("Only the settings that differ.");
    return grid;
}

} // namespace bitpress
