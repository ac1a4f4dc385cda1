#pragma once

#include "engine/metrics/intervals.h"
#include "engine/metrics/task.h"

namespace bitpress {

enum class Metric { Top1, Top5, Accuracy, F1, Perplexity, MeanCosine, ActionError };

/// By their names in JSON.
const Choices<Metric>& metrics();
Message describe(Metric metric);
/// Whether it runs from 0 to 1 and is shown in percent.
bool isShare(Metric metric);

struct Score {
    Metric metric = Metric::Top1;
    Estimate estimate;
};

/// A model's own figures on its task, the main one first. Empty if they need labels and there are
/// none.
using Scores = std::vector<Score>;

/// Sums up one model's first output, batch by batch. Padding never counts.
class ScoreMeter {
public:
    explicit ScoreMeter(Task task);

    void add(const Tensor& output, const Truth& truth);
    Scores result() const;
    /// How the main score differs from another model's on the same samples: in points of a share,
    /// or for perplexity and action error as a share of the other's.
    std::optional<Estimate> changeFrom(const ScoreMeter& reference) const;

private:
    /// The labels and the model's answers, for the labelled rows of one sample.
    struct Answers {
        std::vector<int64_t> expected;
        std::vector<int64_t> given;
    };

    void addRow(std::span<const float> row, int64_t label, Answers& answers);
    void addActions(const Tensor& output, const Tensor& demonstrated);
    void addDirection(std::span<const float> embedding);
    void countClasses(const Answers& answers, int64_t sample);
    void countEntities(const Answers& answers, int64_t sample);

    Task m_task;
    bool m_tagsEntities;
    /// One for each sample: its hits or its loss, over its labelled rows.
    std::vector<Contribution> m_main;
    /// Twice the true positives, over the expected and the given positives.
    std::vector<Contribution> m_f1;
    int64_t m_top5Hits = 0;
    std::vector<double> m_directionSum;
    int64_t m_directions = 0;
};

/// Quantized scores often tie; the lower class wins, as with argmax.
int64_t topClass(std::span<const float> scores);

} // namespace bitpress
