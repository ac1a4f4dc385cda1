#include "engine/data/label_columns.h"

#include "engine/core/text.h"
#include "engine/data/class_lookup.h"
#include "engine/tasks/regression/regression.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

/// The table's decimal mark, from the first cell that parses with only one of the two marks.
/// `others` count only if `columns` leave it open.
char decimalMark(const Records& records, const std::vector<size_t>& columns,
                 const std::vector<size_t>& others = {})
{
    const TableRow* doubtful = nullptr;
    std::string example;
    for (const TableRow& row : records.rows) {
        for (const size_t column : columns) {
            const std::optional<double> withPoint = parseNumber(row.cell(column), '.');
            const std::optional<double> withComma = parseNumber(row.cell(column), ',');
            if (withPoint.has_value() != withComma.has_value()) {
                return withPoint ? '.' : ',';
            }
            if (doubtful == nullptr && withPoint &&
                row.cell(column).find(',') != std::string::npos) {
                doubtful = &row;
                example = row.cell(column);
            }
        }
    }
    if (doubtful != nullptr && others.size() > columns.size()) {
        return decimalMark(records, others);
    }
    if (doubtful != nullptr) {
        throw inputError(msg("%1: the comma in \"%2\" may mark decimals or thousands, and no other "
                             "number in the table shows which.")
                             .with(records.placeOf(*doubtful), example),
                         msg("Save the table with decimal points, and no thousands separators."));
    }
    return '.';
}

Labels unusedLabels(const SourceRequest& request)
{
    request.job.warn(
        msg("The labels are not used, because the model's task has no metric for them. "
            "Name its task%s, or give a metric of your own%s.")
            .pointingTo("task")
            .pointingTo("metric"));
    return {};
}

void requireFinite(const Tensor& values, const std::string& where)
{
    const std::span<const double> all = values.values<double>();
    const auto wrong = std::ranges::find_if_not(all, [](double x) { return std::isfinite(x); });
    if (wrong != all.end()) {
        throw inputError(
            msg("%1 has NaN or an infinity for sample %2.")
                .with(where, (wrong - all.begin()) * values.shape()[0] / values.count()),
            msg("Repair the sample, or remove it."));
    }
}

} // namespace

Tensor numbersIn(const Records& records, const std::vector<size_t>& columns, bool areWhole,
                 const Job& job)
{
    // The other columns may show the mark where these do not.
    std::vector<size_t> numeric = columns;
    for (size_t column = 0; column < records.columns.size() && !records.rows.empty(); ++column) {
        if (std::ranges::count(columns, column) == 0 &&
            looksNumeric(records.rows.front().cell(column))) {
            numeric.push_back(column);
        }
    }
    const char mark = decimalMark(records, columns, numeric);
    std::vector<double> values;
    for (const TableRow& row : records.rows) {
        job.checkStop();
        for (const size_t column : columns) {
            const std::optional<double> value = parseNumber(row.cell(column), mark);
            if (!value || (areWhole && *value != std::floor(*value))) {
                throw inputError(
                    msg("%1: \"%2\" in the column \"%3\" is not a number that the "
                        "model can take.")
                        .with(records.placeOf(row), row.cell(column), records.columns[column]),
                    msg("Repair the cell, or remove the row. The table's decimal mark "
                        "is \"%1\".")
                        .with(std::string(1, mark)));
            }
            values.push_back(*value);
        }
    }
    return Tensor::of(values, {std::ssize(records.rows), std::ssize(columns)});
}

std::vector<size_t> labelColumnsOf(const Records& records, const InputSpec& inputSpec)
{
    const std::string& chosen = inputSpec.settings.labelColumn;
    std::optional<size_t> column;
    if (chosen.empty()) {
        column = records.columnTitled(labelTitles());
        const AnnotationKind kind = inputSpec.task.annotation();
        if (kind == AnnotationKind::Values || kind == AnnotationKind::PairScore) {
            const auto score = records.columnTitled({"score", "similarity", "relatednessscore"});
            column = kind == AnnotationKind::PairScore && score ? score : (column ? column : score);
        }
    } else if (chosen.find(',') != std::string::npos && !records.columnTitled({chosen})) {
        std::vector<size_t> columns;
        for (const std::string& title : split(chosen, ',')) {
            if (const std::optional<size_t> found = records.chosenColumn(trimmed(title))) {
                columns.push_back(*found);
            }
        }
        return columns;
    } else {
        column = records.chosenColumn(chosen);
    }
    return column ? std::vector{*column} : std::vector<size_t>();
}

std::optional<Labels> labelsOtherThanClasses(const Tensor& numbers, const std::string& where,
                                             const SourceRequest& request)
{
    const Signature& signature = request.inputSpec.signature;
    const TaskSpec& task = request.inputSpec.task;
    const bool takesClasses = task.kind->info().labelUnit != LabelUnit::None;
    if (numbers.rank() == 0 || numbers.count() == 0) {
        return takesClasses ? std::nullopt : std::optional(unusedLabels(request));
    }
    const int64_t width = numbers.count() / numbers.shape()[0];
    const bool isOpen = request.inputSpec.card.task == nullptr && width == targetCountOf(signature);
    if (takesClasses && !isOpen) {
        return std::nullopt;
    }
    const Tensor values = numbers.clone().as(DType::Float64);
    const bool areFlags =
        std::ranges::all_of(values.values<double>(), [](double x) { return x == 0 || x == 1; });
    if (task.kind != regressionTask() && !isOpen) {
        return task.annotation() == AnnotationKind::Values ? Labels{.values = values}
                                                           : unusedLabels(request);
    }
    if (task.userMetric && (areFlags || width != targetCountOf(signature))) {
        return Labels{.values = values, .impliedTask = genericTask()};
    }
    if (areFlags && takesClasses) {
        return std::nullopt;
    }
    if (areFlags && request.inputSpec.settings.task == nullptr) {
        request.job.warn(msg("The labels are all 0 or 1, so they are not used as a regressor's "
                             "targets. Say that they are%s, or give a metric of your own%s.")
                             .pointingTo("task", "regression")
                             .pointingTo("metric"));
        return Labels();
    }
    if (width != targetCountOf(signature)) {
        throw inputError(
            msg("The model predicts %1 values for a sample, but %2 gives %3.",
                "The model predicts %1 value for a sample, but %2 gives %3.",
                targetCountOf(signature))
                .with(targetCountOf(signature), where, width),
            msg("Give a label for each value. Name a table's label columns with commas "
                "between%s.")
                .pointingTo("label-column"));
    }
    requireFinite(values, where);
    return Labels{.values = values, .impliedTask = regressionTask()};
}

Labels labelsIn(const Records& records, const std::vector<size_t>& columns,
                const SourceRequest& request)
{
    if (columns.empty() || records.rows.empty()) {
        return {};
    }
    const TaskSpec& task = request.inputSpec.task;
    const bool takesClasses = task.kind->info().labelUnit != LabelUnit::None;
    if (takesClasses && columns.size() == 1) {
        return {classesIn(records, columns[0], request)};
    }
    const bool mayBeTargets = request.inputSpec.card.task == nullptr && columns.size() > 1;
    if (task.annotation() != AnnotationKind::Values && !mayBeTargets) {
        return unusedLabels(request);
    }
    const std::string where = records.path.filename().string();
    const auto labels =
        labelsOtherThanClasses(numbersIn(records, columns, false, request.job), where, request);
    if (!labels) {
        throw inputError(
            msg("%1 has several label columns, but a sample has one class.").with(where),
            msg("Name one column%s.").pointingTo("label-column"));
    }
    return *labels;
}

} // namespace bitpress
