#include "engine/analysis/answers.h"

#include "engine/core/text.h"
#include "engine/metrics/actions.h"
#include "engine/metrics/row_matching.h"

#include <cmath>
#include <format>

namespace bitpress {
namespace {

constexpr size_t valuesToShow = 6;

/// Signal and noise energy, summed over one sample's rows of all outputs.
struct Energies {
    double signal = 0;
    double noise = 0;

    void add(const SampleOutputs::Pair& row)
    {
        for (size_t i = 0; i < row.expected.size(); ++i) {
            const double expected = row.expected[i];
            if (std::isfinite(expected)) { // skips masked scores
                signal += expected * expected;
                noise += (row.actual[i] - expected) * (row.actual[i] - expected);
            }
        }
    }
};

Message describeValues(std::span<const float> values)
{
    std::vector<std::string> first;
    for (const float value : values.first(std::min(valuesToShow, values.size()))) {
        first.push_back(std::format("{:.4g}", value));
    }
    return Message::verbatim(join(first) + (values.size() > valuesToShow ? ", …" : ""));
}

} // namespace

std::vector<Answer> answersOf(const TaskSpec& task, const std::vector<Tensor>& expected,
                              const std::vector<Tensor>& actual, const GroundTruth& groundTruth)
{
    const auto [reference, outputs, counts] = matchRows(task.outputs, expected, actual);
    std::vector<SampleOutputs> samples;
    samples.reserve(groundTruth.samples);
    for (int64_t sample = 0; sample < groundTruth.samples; ++sample) {
        samples.push_back({sample, expected, actual, groundTruth});
    }
    std::vector<Energies> energies(groundTruth.samples);
    std::vector<std::pair<Tensor, Tensor>> floats; // keeps alive the data that the rows view
    for (size_t index = 0; index < outputs.size(); ++index) {
        const auto [wanted, given] = floats.emplace_back(reference[index].as(DType::Float32),
                                                         outputs[index].as(DType::Float32));
        const bool perToken = index < task.outputs.size() && task.outputs[index].perToken;
        for (const Row& row : rowsOf(given.shape(), perToken, groundTruth)) {
            const SampleOutputs::Pair pair{wanted.values<float>().subspan(row.start, row.size),
                                           given.values<float>().subspan(row.start, row.size)};
            energies[row.sample].add(pair);
            if (index == 0 && row.size > 0) {
                samples[row.sample].rows.push_back(pair);
            }
        }
    }
    std::vector<Answer> answers;
    for (const SampleOutputs& sample : samples) {
        Answer& answer = answers.emplace_back();
        answer.sqnr = decibels(energies[sample.sample].signal, energies[sample.sample].noise);
        answer.disagreement = relativeError(answer.sqnr);
        answer.differs = task.classCount > 0 && sample.changedRows() > 0;
        if (!sample.rows.empty()) {
            answer.text = describeValues(sample.rows[0].actual);
        }
        task.kind->describe(task, sample, answer);
        answer.disagreement = std::isnan(answer.disagreement) ? HUGE_VAL : answer.disagreement;
    }
    return answers;
}

std::vector<ActionChunk> demonstrationOf(const TaskSpec& task, const GroundTruth& groundTruth,
                                         int64_t sample)
{
    std::vector<ActionChunk> chunks;
    for (size_t i = 0; i < task.actions.size(); ++i) {
        if (const Tensor* demonstrated = groundTruth.actionsFor(i)) {
            chunks.push_back(chunkOf(*demonstrated, sample, task.actions[i]));
        }
    }
    return chunks;
}

} // namespace bitpress
