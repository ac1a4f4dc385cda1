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

/// For a model that nothing is known of.
const Task* genericTask();

/// A task as one model has it: what that model's outputs mean.
struct TaskSpec {
    struct Output {
        std::string name;
        /// Whether its second axis runs along the tokens.
        bool perToken = false;
    };

    const Task* kind = genericTask();
    /// Image classifiers go by top-1 and top-5, and others by accuracy and F1.
    bool takesImages = false;
    /// The length of the first output's last axis if that holds scores; else 0.
    int64_t classCount = 0;
    std::vector<std::string> classNames;
    std::vector<Output> outputs;
    /// For a policy, one for each output.
    std::vector<ActionKey> actions;

    /// Throws an input error if the card names a task that the outputs do not fit.
    static TaskSpec of(const Signature& signature, const ModelCard& card);
    /// Its number, if it has no name.
    std::string className(int64_t index) const;
};

/// Sums up one model's first output, batch by batch. Padding never counts. This base class scores
/// nothing.
class ScoreMeter {
public:
    ScoreMeter() = default;
    virtual ~ScoreMeter() = default;
    ScoreMeter(const ScoreMeter&) = delete;
    ScoreMeter& operator=(const ScoreMeter&) = delete;

    virtual void add(const Tensor& /*output*/, const GroundTruth&) {}
    virtual Scores result() const { return {}; }
    /// How the main score differs from another model's on the same samples: in points of a share,
    /// or else as a share of the other's. Nothing if there were no labels.
    std::optional<Estimate> changeFrom(const ScoreMeter& reference) const;

protected:
    /// `differences` are `m_main` less the reference's. By default, their mean.
    virtual Estimate changeOf(const std::vector<Contribution>& differences,
                              const std::vector<Contribution>& reference) const;
    bool hasLabels() const;

    /// One for each sample: its hits or its loss, over its labelled rows.
    std::vector<Contribution> m_main;
};

/// What a label in the user's files belongs to.
enum class LabelUnit { None, Sample, Token };

struct TaskInfo {
    /// As a model card's "task" has it.
    std::string name;
    Message title;
    std::vector<const Metric*> metrics;
    LabelUnit labelUnit = LabelUnit::None;
    /// Whether each token's label is the next one, so that any running text is labelled.
    bool predictsNextToken = false;
    bool takesTextPairs = false;
    /// What the error of an output is called where there are no labels, and the points that each
    /// percent of it costs.
    const Measure* errorMeasure = outputError();
    double errorWeight = 1;
};

/// What models of one kind are for: how their samples are labelled, and how their outputs are
/// scored and shown. This base class knows nothing of the outputs, and only compares their values.
class Task : public NamedKind<TaskInfo> {
public:
    using NamedKind::NamedKind;

    /// Whether a model whose card names no task is taken to have this one.
    virtual bool recognizes(const Signature&) const { return false; }
    /// Completes `spec`. Throws an input error if the model's outputs do not fit.
    virtual void fit(TaskSpec& /*spec*/, const Signature&, const ModelCard&) const {}
    virtual std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const;
    /// How alike two models' rows of the first output are, up to 1; nothing if that has no meaning.
    virtual std::optional<double> similarity(std::span<const float> /*expected*/,
                                             std::span<const float> /*actual*/) const
    {
        return {};
    }
    /// Enters the mean of those, given for each sample, in `quality`.
    virtual void recordSimilarity(const std::vector<Contribution>&, Quality& /*quality*/) const {}
    /// Words one sample's answer, which so far shows the first few values of the output.
    virtual void describe(const TaskSpec&, const SampleOutputs&, Answer&) const {}
};

/// Those of all tasks, by their names in JSON.
Choices<const Metric*> metrics();
Choices<const Measure*> measures();

} // namespace bitpress
