#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/array_dataset.h"
#include "engine/data/label_columns.h"

#include <algorithm>
#include <numeric>

namespace bitpress {
namespace {

/// The shape of one sample, with a batch axis of 1. A row holds its values in order.
Shape sampleShape(const Signature& signature)
{
    const std::vector<Axis>& axes = signature.inputs.at(0).axes;
    if (signature.inputs.size() > 1 ||
        !std::all_of(axes.begin() + 1, axes.end(), std::mem_fn(&Axis::isFixed))) {
        throw inputError(msg("The model does not take one vector for a sample: its inputs are %1.")
                             .with(describeInputs(signature)),
                         msg("Give the samples as an .npz file with an array for each input. If it "
                             "takes sound, give its card the key \"audio\"."));
    }
    Shape shape{1};
    std::transform(axes.begin() + 1, axes.end(), std::back_inserter(shape),
                   [](const Axis& axis) { return axis.min; });
    return shape;
}

bool namesRows(const std::string& title)
{
    const std::string plain = join(wordsOf(title), "");
    return plain.empty() || plain == "id" || plain == "idx" || plain == "index" ||
           plain == "unnamed0";
}

std::vector<std::string> titlesOf(const Records& records, const std::vector<size_t>& columns)
{
    std::vector<std::string> titles;
    titles.reserve(columns.size());
    for (const size_t column : columns) {
        titles.push_back(records.columns[column]);
    }
    return titles;
}

/// The columns with the titles that the model is known to take, in its order.
std::vector<size_t> columnsByTitle(const Records& records, const std::vector<std::string>& titles)
{
    std::vector<size_t> columns;
    Records unused{records.path, records.columns};
    for (const std::string& title : titles) {
        const auto exact = std::ranges::find(unused.columns, title);
        const std::optional<size_t> column =
            exact != unused.columns.end() ? std::optional<size_t>(exact - unused.columns.begin())
                                          : unused.columnTitled({title});
        if (!column || unused.columns[*column].empty()) {
            throw inputError(msg("%1 has no column \"%2\". The model takes: %3.")
                                 .with(records.path, title, joinSome(titles, 12)),
                             msg("Give the columns those titles, or name the ones to take, in the "
                                 "model's order%s.")
                                 .pointingTo("columns"));
        }
        unused.columns[columns.emplace_back(*column)].clear();
    }
    return columns;
}

/// The feature columns in file order: all but the label, row indices and surplus text columns.
std::vector<size_t> columnsInOrder(const Records& records, const std::vector<size_t>& labels,
                                   int64_t wanted)
{
    std::vector<size_t> columns(records.columns.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::erase_if(columns, [&](size_t column) {
        return std::ranges::count(labels, column) > 0 || namesRows(records.columns[column]);
    });
    if (std::ssize(columns) > wanted && records.hasHeader) {
        std::erase_if(columns, [&](size_t column) {
            const auto numbers = std::ranges::count_if(
                records.rows, [&](const TableRow& row) { return looksNumeric(row.cell(column)); });
            return 2 * numbers < std::ssize(records.rows);
        });
    }
    return columns;
}

std::vector<size_t> valueColumns(const Records& records, const std::vector<size_t>& labels,
                                 int64_t wanted, const SourceRequest& request)
{
    const std::vector<std::string>& known = request.inputSpec.card.columns;
    const bool goesByTitle = records.hasHeader && !known.empty();
    const std::vector<size_t> columns =
        goesByTitle ? columnsByTitle(records, known) : columnsInOrder(records, labels, wanted);
    const std::string titles = joinSome(titlesOf(records, columns), 12);
    if (std::ssize(columns) != wanted) {
        throw inputError(
            msg("%1 has %2 columns of values, but the model takes %3. They are: %4.",
                "%1 has %2 column of values, but the model takes %3. It is: %4.",
                std::ssize(columns))
                .with(records.path, columns.size(), wanted, titles),
            std::ssize(columns) == wanted + 1 && labels.empty()
                ? msg("If one of them holds labels, head it \"label\", or name it%s.")
                      .pointingTo("label-column")
                : msg("Name the columns to take, in the model's order%s.").pointingTo("columns"));
    }
    if (records.hasHeader && !goesByTitle) { // the training order is unknown
        request.job.note(msg("The columns of %1 go to the model in this order: %2.")
                             .with(records.path.filename(), titles));
    }
    std::vector<std::string> others;
    for (size_t column = 0; column < records.columns.size(); ++column) {
        if (std::ranges::count(labels, column) == 0 && !namesRows(records.columns[column]) &&
            std::ranges::count(columns, column) == 0) {
            others.push_back(records.columns[column]);
        }
    }
    if (!others.empty()) {
        request.job.note(msg("These columns of %1 are not used: %2.")
                             .with(records.path.filename(), joinSome(others, 12)));
    }
    return columns;
}

class VectorTable : public ArrayDataset {
public:
    VectorTable(const SourceRequest& request, Tensor values, Labels labels,
                std::vector<std::string> titles)
        : ArrayDataset(request.path, request.inputSpec.signature.inputs, {std::move(values)},
                       std::move(labels)),
          m_titles(std::move(titles))
    {
    }

    std::vector<std::string> columns() const override { return m_titles; }

private:
    std::vector<std::string> m_titles;
};

} // namespace

std::unique_ptr<Dataset> openVectorTable(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    Shape shape = sampleShape(inputSpec.signature);
    const std::string& chosenLabel = inputSpec.settings.labelColumn;
    const std::vector<std::string>& known = inputSpec.card.columns;
    const Records records =
        Records::fromTable(path, readRows(path, inputSpec.settings.encoding, job),
                           {"label", chosenLabel, known.empty() ? "" : known[0]});
    layout.columns = records.columns;

    std::vector<size_t> labels = labelColumnsOf(records, inputSpec);
    const auto others = std::ranges::count_if(records.columns, std::not_fn(namesRows));
    if (chosenLabel.empty() && !labels.empty()) {
        const bool mayBeInput = records.columnTitled({"y"}) == labels[0] ||
                                records.columnTitled(labelTitles()) != labels[0];
        if ((mayBeInput && others == countOf(shape)) ||
            std::ranges::count(known, records.columns[labels[0]]) > 0) {
            labels.clear();
        }
    }
    layout.labelColumn = join(titlesOf(records, labels), ",");
    const std::vector<size_t> columns = valueColumns(records, labels, countOf(shape), request);
    const DType dtype = inputSpec.signature.inputs[0].dtype;
    shape[0] = std::ssize(records.rows);
    const Tensor values = numbersIn(records, columns, !isFloating(dtype), job);
    return std::make_unique<VectorTable>(
        request, values.reshaped(shape).as(dtype), labelsIn(records, labels, request),
        records.hasHeader ? titlesOf(records, columns) : std::vector<std::string>());
}

} // namespace bitpress
