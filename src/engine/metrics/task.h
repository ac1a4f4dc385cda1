#pragma once

#include "engine/formats/model_card.h"
#include "engine/graph/signature.h"
#include "engine/metrics/ground_truth.h"
#include "engine/metrics/metric.h"

#include <memory>

namespace bitpress {

struct Answer;
struct Quality;
struct SampleOutputs;

/// The fallback task, for a model whose outputs have no known meaning.
const Task* genericTask();

/// A task applied to one model: what that model's outputs mean.
struct TaskSpec {
    struct Output {
        std::string name;
        /// Whether the output's second axis is the token axis.
        bool perToken = false;
        /// The symbol of an axis whose length depends on the data, and its position; else empty.
        std::string countSymbol;
        int countAxis = 0;
    };

    const Task* kind = genericTask();
    /// Selects top-1 and top-5 as a classifier's metrics, instead of accuracy and F1.
    bool takesImages = false;
    /// The length of the first output's last axis if that holds scores; else 0.
    int64_t classCount = 0;
    std::vector<std::string> classNames;
    std::vector<Output> outputs;
    /// For a policy, one for each output.
    std::vector<ActionKey> actions;

    /// Throws an input error if the card names a task that the outputs do not fit.
    static TaskSpec of(const Signature& signature, const ModelCard& card);
    /// Falls back to the index, as text, for a class without a name.
    std::string className(int64_t index) const;
};

/// Accumulates task metrics from one model's first output, batch by batch, ignoring padding. This
/// base class computes no metrics.
class ScoreMeter {
public:
    ScoreMeter() = default;
    virtual ~ScoreMeter() = default;
    ScoreMeter(const ScoreMeter&) = delete;
    ScoreMeter& operator=(const ScoreMeter&) = delete;

    virtual void add(const Tensor& /*output*/, const GroundTruth&) {}
    virtual Scores result() const { return {}; }
    /// The paired change in the main metric from `reference`: absolute if the metric `isShare`,
    /// otherwise relative to the reference's value. Unset if there were no labels.
    std::optional<Estimate> changeFrom(const ScoreMeter& reference) const;

protected:
    /// `differences` is `m_main` minus the reference's. The default returns their mean.
    virtual Estimate changeOf(const std::vector<Contribution>& differences,
                              const std::vector<Contribution>& reference) const;
    bool hasLabels() const;

    /// The main metric per sample: correct predictions or loss, over the count of labelled rows.
    std::vector<Contribution> m_main;
};

/// Whether the user's data has one label per sample, one per token, or none.
enum class LabelUnit { None, Sample, Token };

struct TaskInfo {
    /// The value of "task" in a model card.
    std::string name;
    Message title;
    std::vector<const Metric*> metrics;
    LabelUnit labelUnit = LabelUnit::None;
    /// Whether each token's label is the next one, so that any running text is labelled.
    bool predictsNextToken = false;
    bool takesTextPairs = false;
    /// The measure that output error is reported in when there are no labels, and the points of
    /// loss per percent of that error.
    const Measure* errorMeasure = outputError();
    double errorWeight = 1;
};

/// A kind of model, such as a classifier: how its samples are labelled, and how its outputs are
/// scored and shown. This base class only compares raw output values.
class Task : public NamedKind<TaskInfo> {
public:
    using NamedKind::NamedKind;

    /// Whether to infer this task for a model whose card names none.
    virtual bool recognizes(const Signature&) const { return false; }
    /// Completes `spec`. Throws an input error if the model's outputs do not fit.
    virtual void fit(TaskSpec& /*spec*/, const Signature&, const ModelCard&) const {}
    virtual std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const;
    /// The similarity (at most 1) of two models' rows of the first output; unset if undefined.
    virtual std::optional<double> similarity(std::span<const float> /*expected*/,
                                             std::span<const float> /*actual*/) const
    {
        return {};
    }
    /// Stores the mean of the per-sample `similarity` values in `quality`.
    virtual void recordSimilarity(const std::vector<Contribution>&, Quality& /*quality*/) const {}
    /// Refines one sample's answer, whose default text is the output's first few values.
    virtual void describe(const TaskSpec&, const SampleOutputs&, Answer&) const {}
};

/// The metrics and measures of all tasks, keyed by their JSON names.
Choices<const Metric*> metrics();
Choices<const Measure*> measures();

} // namespace bitpress
