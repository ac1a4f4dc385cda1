#include "engine/metrics/row_matching.h"

#include "engine/core/error.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace bitpress {
namespace {

/// Rows are close if they differ by at most this share of each real output's root mean square.
constexpr double closeShare = 0.05;
// These keep the search quick for long lists of indices, and for wide rows such as masks.
constexpr int64_t mostRowsToMatch = 512;
constexpr int64_t mostColumnsToCompare = 256;

constexpr int64_t noRow = -1;

Tensor withRowsFirst(const Tensor& output, int axis)
{
    std::vector<int> order(output.rank());
    std::iota(order.begin(), order.end(), 0);
    std::swap(order.at(0), order.at(axis));
    return output.permuted(order);
}

/// With silence after its end.
Tensor paddedSignal(const Tensor& signal, int64_t length)
{
    const int last = static_cast<int>(signal.rank()) - 1;
    const Tensor values = withRowsFirst(signal, last);
    Shape lacking = values.shape();
    lacking[0] = length - lacking[0];
    return withRowsFirst(Tensor::concatenate({values.contiguous(), {signal.dtype(), lacking}}),
                         last)
        .contiguous();
}

/// One output of both models, as [rows, width] floats.
struct Column {
    std::array<Tensor, 2> sides;
    int64_t width = 0;
    /// The mean squared difference up to which rows are close.
    double tolerance = 0;

    Column(const Tensor& reference, const Tensor& candidate)
        : sides{reference.as(DType::Float32), candidate.as(DType::Float32)},
          width(countOf({reference.shape().begin() + 1, reference.shape().end()}))
    {
        double squares = 0;
        for (const double value : sides[0].values<float>()) {
            squares += std::isfinite(value) ? value * value : 0;
        }
        const double power = squares / static_cast<double>(std::max<int64_t>(reference.count(), 1));
        // Integers are close only if equal.
        tolerance = isFloating(reference.dtype()) ? std::max(closeShare * closeShare * power, 1e-30)
                                                  : 0.5 / mostColumnsToCompare;
    }
};

class RowTable {
public:
    void add(const Tensor& reference, const Tensor& candidate)
    {
        const Column& column = m_columns.emplace_back(reference, candidate);
        m_values.push_back({column.sides[0].values<float>(), column.sides[1].values<float>()});
        m_rows = {reference.shape()[0], candidate.shape()[0]};
    }

    /// Pairs of a reference row and a candidate row. A close pair is listed once.
    std::vector<std::array<int64_t, 2>> pair(MatchedOutputs::Count& count) const
    {
        std::vector<std::array<int64_t, 2>> pairs;
        const int64_t step = (std::ranges::max(m_rows) / mostRowsToMatch) + 1;
        for (const size_t side : {0, 1}) {
            for (int64_t row = 0; row < m_rows[side]; row += step) {
                const auto [nearest, isClose] = nearestTo(side, row);
                ++count.rows;
                count.unmatched += isClose ? 0 : 1;
                if (side == 0 || !isClose) {
                    pairs.push_back(nearest);
                }
            }
        }
        return pairs;
    }

private:
    /// At most 1 if the rows are close in every output.
    double distance(const std::array<int64_t, 2>& rows) const
    {
        double worst = 0;
        for (size_t i = 0; i < m_columns.size(); ++i) {
            const int64_t width = m_columns[i].width;
            const int64_t step = (width / mostColumnsToCompare) + 1;
            double squares = 0;
            double count = 0;
            for (int64_t place = 0; place < width; place += step, ++count) {
                const double wanted = m_values[i][0][(rows[0] * width) + place];
                const double given = m_values[i][1][(rows[1] * width) + place];
                squares += wanted == given ? 0 : (wanted - given) * (wanted - given);
            }
            const double relative = squares / std::max(count, 1.0) / m_columns[i].tolerance;
            worst = std::isnan(relative) ? HUGE_VAL : std::max(worst, relative);
        }
        return worst;
    }

    std::pair<std::array<int64_t, 2>, bool> nearestTo(size_t side, int64_t row) const
    {
        std::array<int64_t, 2> rows{row, row};
        std::array<int64_t, 2> best = rows;
        best[1 - side] = noRow;
        double least = HUGE_VAL;
        for (int64_t tried = 0; tried < m_rows[1 - side] && least > 0; ++tried) {
            rows[1 - side] = (row + tried) % m_rows[1 - side];
            if (const double found = distance(rows); found < least || tried == 0) {
                least = found;
                best = rows;
            }
        }
        return {best, least <= 1};
    }

    std::vector<Column> m_columns;
    std::vector<std::array<std::span<const float>, 2>> m_values;
    std::array<int64_t, 2> m_rows{};
};

/// A missing row is zeros.
Tensor pickedRows(const Tensor& rows, const std::vector<std::array<int64_t, 2>>& pairs, size_t side)
{
    Shape shape = rows.shape();
    shape[0] = 1;
    const Tensor zeros(rows.dtype(), shape);
    std::vector<Tensor> parts{zeros.rows(0, 0)};
    for (const auto& pair : pairs) {
        parts.push_back(pair[side] == noRow ? zeros : rows.rows(pair[side], 1));
    }
    return Tensor::concatenate(parts);
}

/// Without the texts that may follow them; see `TaskSpec::writesText`.
size_t countOfOutputs(const std::vector<TaskSpec::Output>& described,
                      const std::vector<Tensor>& tensors)
{
    return described.empty() ? tensors.size() : std::min(described.size(), tensors.size());
}

} // namespace

bool areComparable(const std::vector<TaskSpec::Output>& described,
                   const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate)
{
    bool alike = reference.size() == candidate.size();
    for (size_t i = 0; alike && i < countOfOutputs(described, reference); ++i) {
        Shape shape = candidate[i].shape();
        if (i < described.size() && !described[i].countSymbol.empty() &&
            shape.size() == reference[i].shape().size()) {
            shape.at(described[i].countAxis) = reference[i].shape()[described[i].countAxis];
        }
        alike = shape == reference[i].shape();
    }
    return alike;
}

MatchedOutputs matchRows(const std::vector<TaskSpec::Output>& described,
                         const std::vector<Tensor>& reference, const std::vector<Tensor>& candidate)
{
    if (!areComparable(described, reference, candidate)) {
        throw workError(msg("The outputs differ in number or shape from the float model's."),
                        msg("If their sizes depend on the values, leave the layers that decide "
                            "them in float."));
    }
    MatchedOutputs matched{reference, candidate};
    matched.reference.resize(countOfOutputs(described, reference));
    matched.candidate.resize(matched.reference.size());
    std::map<std::tuple<std::string, int64_t, int64_t>, std::vector<size_t>> tables;
    for (size_t i = 0; i < std::min(described.size(), reference.size()); ++i) {
        if (described[i].isSignal) {
            const int64_t length =
                std::max(reference[i].shape().back(), candidate[i].shape().back());
            matched.reference[i] = paddedSignal(reference[i], length);
            matched.candidate[i] = paddedSignal(candidate[i], length);
        } else if (!described[i].countSymbol.empty()) {
            matched.reference[i] = withRowsFirst(reference[i], described[i].countAxis);
            matched.candidate[i] = withRowsFirst(candidate[i], described[i].countAxis);
            tables[{described[i].countSymbol, matched.reference[i].shape()[0],
                    matched.candidate[i].shape()[0]}]
                .push_back(i);
        }
    }
    for (const auto& [key, outputs] : tables) {
        RowTable table;
        for (const size_t i : outputs) {
            table.add(matched.reference[i], matched.candidate[i]);
        }
        MatchedOutputs::Count count;
        const auto pairs = table.pair(count);
        for (const size_t i : outputs) {
            matched.reference[i] = pickedRows(matched.reference[i], pairs, 0);
            matched.candidate[i] = pickedRows(matched.candidate[i], pairs, 1);
            matched.counts[i] = count;
        }
    }
    return matched;
}

} // namespace bitpress
