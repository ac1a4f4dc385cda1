#include "engine/metrics/loss_probe.h"

#include "engine/metrics/proxy.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bitpress {
namespace {

/// In logits. A larger top-2 margin is softened to this, or only near ties would carry weight.
constexpr double widestMargin = 2;
/// δᵀ F δ over the squared Hellinger distance, with F the Fisher information.
constexpr double fisherOverHellinger = 8;

double randomSign(std::mt19937_64& random)
{
    return (random() & 1U) != 0 ? 1 : -1;
}

void addFisherProbe(std::span<const float> scores, std::span<float> weights, bool softens,
                    std::mt19937_64& random)
{
    std::array<float, 2> best{};
    std::ranges::partial_sort_copy(scores, best, std::greater());
    const double temperature = softens ? std::max((best[0] - best[1]) / widestMargin, 1.0) : 1;
    std::vector<double> shares;
    std::vector<double> draws;
    double total = 0;
    double drawn = 0;
    for (const double score : scores) {
        total += shares.emplace_back(std::exp((score - best[0]) / temperature));
        drawn += draws.emplace_back(randomSign(random) * std::sqrt(shares.back()));
    }
    const double factor = 1 / (std::sqrt(total * fisherOverHellinger) * temperature);
    for (size_t i = 0; i < scores.size() && std::isfinite(total); ++i) {
        weights[i] += static_cast<float>((draws[i] - (shares[i] / total * drawn)) * factor);
    }
}

/// The rows' mean squared distance from their mean, or from zero if there is only one row.
double spreadOf(std::span<const float> values, const std::vector<Row>& rows)
{
    const auto count = static_cast<double>(rows.size());
    std::vector<double> sums(rows.front().size + 1); // unbatched rows may differ in size by one
    double squares = 0;
    for (const Row& row : rows) {
        for (size_t i = 0; i < row.size; ++i) {
            const double value = std::isfinite(values[row.start + i]) ? values[row.start + i] : 0;
            sums[i] += value;
            squares += value * value;
        }
    }
    for (const double sum : sums) {
        squares -= count > 1 ? sum * sum / count : 0;
    }
    return squares / count;
}

} // namespace

std::vector<Tensor> lossProbe(const TaskSpec& task, const std::vector<Tensor>& outputs,
                              const GroundTruth& groundTruth, int64_t paddedSize,
                              std::mt19937_64& random)
{
    std::vector<Tensor> probes;
    for (size_t index = 0; index < outputs.size(); ++index) {
        Shape real = outputs[index].shape();
        const std::span<float> weights = probes.emplace_back(DType::Float32, real).values<float>();
        if (!real.empty() && real[0] == paddedSize) {
            real[0] = groundTruth.samples;
        }
        const std::vector<Row> rows =
            rowsOf(real, index < task.outputs.size() && task.outputs[index].perToken, groundTruth);
        if (!isFloating(outputs[index].dtype()) || rows.empty()) {
            continue;
        }
        const Tensor output = outputs[index].as(DType::Float32);
        const std::span<float> values = output.values<float>();
        const bool isLanguage = index == 0 && task.scoresNextTokens();
        const double spread = isLanguage ? 0 : spreadOf(values, rows);
        const double size = spread > 0 ? std::sqrt(weightOfCentredError(task, index) / spread) : 0;
        for (const Row& row : rows) {
            for (size_t i = row.start; i < row.start + row.size && size > 0; ++i) {
                weights[i] =
                    std::isfinite(values[i]) ? static_cast<float>(randomSign(random) * size) : 0;
            }
            if (index == 0 && task.classCount > 0) {
                addFisherProbe(values.subspan(row.start, row.size),
                               weights.subspan(row.start, row.size), !isLanguage, random);
            }
        }
    }
    return probes;
}

} // namespace bitpress
