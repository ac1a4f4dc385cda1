#include "engine/analysis/answers.h"

#include "engine/core/text.h"
#include "engine/metrics/actions.h"
#include "engine/metrics/scores.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

namespace bitpress {
namespace {

constexpr size_t valuesToShow = 6;
constexpr size_t tagsToShow = 40;

/// What one sample's rows of all outputs add up to.
struct Tally {
    double signal = 0;
    double noise = 0;
    int64_t rows = 0;
    int64_t changedRows = 0;
    std::vector<std::string> tags;
};

/// Scores that are probabilities already stay as they are.
std::vector<double> probabilitiesOf(std::span<const float> scores)
{
    std::vector<double> shares(scores.begin(), scores.end());
    const auto [low, high] = std::ranges::minmax(shares);
    if (low >= 0 && std::abs(std::reduce(shares.begin(), shares.end()) - 1) < 0.02) {
        return shares;
    }
    double sum = 0;
    for (double& share : shares) {
        sum += share = std::exp(share - high);
    }
    for (double& share : shares) {
        share /= sum;
    }
    return shares;
}

std::string classNameOf(int64_t index, const Task& task)
{
    return index < std::ssize(task.classNames) ? task.classNames[index] : std::to_string(index);
}

void describeClass(Answer& answer, std::span<const float> expected, std::span<const float> actual,
                   const Task& task)
{
    const std::vector<double> before = probabilitiesOf(expected);
    const std::vector<double> after = probabilitiesOf(actual);
    const int64_t top = topClass(actual);
    answer.text = msg("%1 (%2%)").with(classNameOf(top, task), formatFixed(100 * after[top], 1));
    answer.disagreement = answer.differs ? 1 : 0;
    for (size_t i = 0; i < after.size(); ++i) {
        answer.disagreement += std::abs(after[i] - before[i]) / 2;
    }
}

Message describeValues(std::span<const float> values)
{
    std::vector<std::string> first;
    for (const float value : values.first(std::min(valuesToShow, values.size()))) {
        first.push_back(std::format("{:.4g}", value));
    }
    return Message::verbatim(join(first) + (values.size() > valuesToShow ? ", …" : ""));
}

void addMainRow(Answer& answer, Tally& tally, std::span<const float> expected,
                std::span<const float> actual, const Task& task)
{
    if (task.classCount == 0) {
        answer.text = tally.rows++ == 0 ? describeValues(actual) : answer.text;
        return;
    }
    ++tally.rows;
    tally.changedRows += topClass(expected) == topClass(actual) ? 0 : 1;
    answer.differs = tally.changedRows > 0;
    if (task.kind == TaskKind::Classification) {
        describeClass(answer, expected, actual, task);
    } else if (task.kind == TaskKind::TokenClassification) {
        tally.tags.push_back(classNameOf(topClass(actual), task));
    }
}

ActionChunk chunkOf(const Tensor& actions, int64_t sample, const ActionKey& key)
{
    const Tensor row = actions.rows(sample, 1).as(DType::Float32);
    const std::span<float> values = row.values<float>();
    ActionChunk chunk{key.name, key.dimensions, {values.begin(), values.end()}};
    if (const int64_t count = actions.shape().back(); std::ssize(chunk.dimensions) != count) {
        chunk.dimensions.clear();
        for (int64_t i = 0; i < count; ++i) {
            chunk.dimensions.push_back(std::to_string(i));
        }
    }
    return chunk;
}

void describeActions(Answer& answer, int64_t sample, const std::vector<Tensor>& reference,
                     const std::vector<Tensor>& outputs, const Task& task)
{
    double error = 0;
    double count = 0;
    for (size_t i = 0; i < task.actions.size(); ++i) {
        const ActionKey& key = task.actions[i];
        const auto physical = [&](const Tensor& output) {
            return chunkOf(physicalActions(output.rows(sample, 1), key), 0, key);
        };
        answer.actions.push_back(physical(outputs.at(i)));
        const Contribution part =
            demonstrationError(physical(reference.at(i)).values, answer.actions.back().values);
        error += part.numerator;
        count += part.denominator;
    }
    answer.disagreement = error / std::max(count, 1.0);
    answer.text =
        msg("off the reference by %1 on average").with(formatSignificant(answer.disagreement));
}

} // namespace

std::vector<Answer> answersOf(const Task& task, const std::vector<Tensor>& reference,
                              const std::vector<Tensor>& outputs, const Truth& truth)
{
    std::vector<Answer> answers(truth.samples);
    std::vector<Tally> tallies(truth.samples);
    for (size_t index = 0; index < outputs.size(); ++index) {
        const Tensor wanted = reference[index].as(DType::Float32);
        const Tensor given = outputs[index].as(DType::Float32);
        const bool perToken = index < task.outputs.size() && task.outputs[index].perToken;
        for (const Row& row : rowsOf(given.shape(), perToken, truth)) {
            const auto expected = wanted.values<float>().subspan(row.start, row.size);
            const auto actual = given.values<float>().subspan(row.start, row.size);
            Tally& tally = tallies[row.sample];
            for (size_t i = 0; i < row.size; ++i) {
                if (std::isfinite(expected[i])) { // else a masked score
                    const double error = double{actual[i]} - expected[i];
                    tally.signal += double{expected[i]} * expected[i];
                    tally.noise += error * error;
                }
            }
            if (index == 0 && row.size > 0) {
                addMainRow(answers[row.sample], tally, expected, actual, task);
            }
        }
    }
    for (int64_t sample = 0; sample < truth.samples; ++sample) {
        Answer& answer = answers[sample];
        const Tally& tally = tallies[sample];
        answer.sqnr = decibels(tally.signal, tally.noise);
        if (!task.actions.empty()) {
            describeActions(answer, sample, reference, outputs, task);
        } else if (task.kind != TaskKind::Classification) {
            answer.disagreement = relativeError(answer.sqnr);
        }
        if (task.kind == TaskKind::TokenClassification) {
            answer.text = Message::verbatim(joinSome(tally.tags, tagsToShow));
        } else if (task.kind == TaskKind::LanguageModel) {
            answer.text = msg("%1 of %2 likeliest next tokens are the reference's")
                              .with(tally.rows - tally.changedRows, tally.rows);
        }
        answer.disagreement = std::isnan(answer.disagreement) ? HUGE_VAL : answer.disagreement;
    }
    return answers;
}

std::vector<ActionChunk> demonstrationOf(const Task& task, const Truth& truth, int64_t sample)
{
    std::vector<ActionChunk> chunks;
    for (size_t i = 0; i < task.actions.size(); ++i) {
        if (const Tensor* demonstrated = truth.actionsFor(i)) {
            chunks.push_back(chunkOf(*demonstrated, sample, task.actions[i]));
        }
    }
    return chunks;
}

} // namespace bitpress
