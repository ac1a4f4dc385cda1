#pragma once

#include "engine/core/error.h"
#include "engine/core/job.h"
#include "engine/formats/model_card.h"
#include "engine/graph/signature.h"
#include "engine/metrics/ground_truth.h"
#include "engine/metrics/metric.h"

#include <memory>

namespace bitpress {

struct Answer;
struct SampleOutputs;
class ScoreMeter;
class UserMetric;

/// The fallback task, for a model whose outputs have no known meaning.
const Task* genericTask();

/// Which of an `Annotation`'s labels a task is scored by.
enum class AnnotationKind { None, Values, PairScore, Boxes, Mask, Transcript, Answers, Reference };

/// A task applied to one model: what that model's outputs mean.
struct TaskSpec {
    struct Output {
        std::string name;
        /// Whether the output's second axis is the token axis.
        bool perToken = false;
        /// The symbol of an axis whose length depends on the data, and its position; else empty.
        std::string countSymbol;
        int countAxis = 0;
        /// Whether that axis is the time of a signal, such as speech, and counts no set of rows. A
        /// slight change shifts all that follows, so no proxy metric can judge it.
        bool isSignal = false;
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
    /// The number of classes that a detector or a segmenter tells apart.
    int64_t categoryCount = 0;
    BoxLayout boxes = BoxLayout::Detr;
    MaskSettings masks;
    std::vector<std::string> alphabet;
    /// Whether the model is an encoder-decoder, whose outputs are followed by the texts that it
    /// writes; see `writtenText`.
    bool writesText = false;
    /// The outputs that the task reads, in the order that it needs them.
    std::vector<size_t> readOutputs{0};
    /// If set, its numbers come before the task's own metrics.
    std::shared_ptr<UserMetric> userMetric;

    /// Throws an input error if the card names a task that the outputs do not fit.
    static TaskSpec of(const Signature& signature, const ModelCard& card);
    /// Whether the first output scores each token's successor, and so is judged by its divergence.
    bool scoresNextTokens() const;
    /// Whether an output is a signal, and there is no metric of the user's to judge it by.
    bool hasUnjudgedSignal() const;
    /// Falls back to the index, as text, for a class without a name.
    std::string className(int64_t index) const;
    /// The task's own, or `Values` if only the user's metric has a use for labels.
    AnnotationKind annotation() const;
    std::unique_ptr<ScoreMeter> newMeter() const;
};

/// Accumulates task metrics from one model's outputs, batch by batch, ignoring padding. This
/// base class computes no metrics.
class ScoreMeter {
public:
    ScoreMeter() = default;
    virtual ~ScoreMeter() = default;
    ScoreMeter(const ScoreMeter&) = delete;
    ScoreMeter& operator=(const ScoreMeter&) = delete;

    virtual void add(const std::vector<Tensor>& /*outputs*/, const GroundTruth&) {}
    /// Does the slow part of `result`, which then leaves out what has not been settled. While more
    /// samples are to come, a metric that cannot be computed yet is no error.
    virtual void settle(bool /*isFinal*/, const Job&) {}
    virtual Scores result() const { return {}; }
    /// The paired change in the main metric from `reference`: absolute if the metric `isShare`,
    /// otherwise relative to the reference's value. Unset if there were no labels.
    virtual std::optional<Estimate> changeFrom(const ScoreMeter& reference) const;

protected:
    /// `differences` is `m_main` minus the reference's. The default returns their mean.
    virtual Estimate changeOf(const std::vector<Contribution>& differences,
                              const std::vector<Contribution>& reference) const;
    bool hasLabels() const;

    /// The main metric per sample: correct predictions or loss, over the count of labelled rows.
    std::vector<Contribution> m_main;
};

/// The samples nearest to one sample by two models' embeddings, as positions, the nearest first.
struct Neighbours {
    std::vector<int64_t> reference;
    std::vector<int64_t> candidate;
    /// The share of `candidate` that the reference ranks as high.
    double overlap = 1;
};

/// Accumulates how far two models give the same answers, which needs no labels.
class AgreementMeter {
public:
    AgreementMeter() = default;
    virtual ~AgreementMeter() = default;
    AgreementMeter(const AgreementMeter&) = delete;
    AgreementMeter& operator=(const AgreementMeter&) = delete;

    virtual void add(const std::vector<Tensor>& /*expected*/, const std::vector<Tensor>& /*actual*/,
                     const GroundTruth&)
    {
    }
    virtual Scores result() const { return {}; }
    /// An estimate of the loss in the task's metric. It replaces the proxy metrics of the outputs
    /// that the task reads.
    virtual std::optional<Loss> standIn() const { return {}; }
    /// For embeddings, one for each sample.
    virtual std::vector<Neighbours> neighbours() const { return {}; }
};

/// Whether the user's data has one class per sample, one per token, or none.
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
    AnnotationKind annotation = AnnotationKind::None;
    /// What its `AgreementMeter` reports.
    std::vector<const Metric*> agreements;
    const Measure* standIn = nullptr;
    /// About how many independent answers a sample holds, such as the boxes in a photo.
    int64_t answersInSample = 1;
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
    virtual std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const;
    /// Refines one sample's answer, whose default text is the output's first few values.
    virtual void describe(const TaskSpec&, const SampleOutputs&, Answer&) const {}
};

/// Packs one text for each sample into a tensor, to follow a model's outputs.
Tensor packTexts(const std::vector<std::string>& texts);
std::string writtenText(const std::vector<Tensor>& outputs, int64_t sample);

/// The error for a task whose `fit` fails. `needs` says what the task requires of a model.
Error misfit(const Task& task, const Message& needs);
/// Whether the model's outputs fit the task.
bool fitsTask(const Task* task, const Signature& signature, ModelCard card);

/// The metrics and measures of all tasks, keyed by their JSON names.
Choices<const Metric*> metrics();
Choices<const Metric*> agreements();
Choices<const Measure*> measures();

} // namespace bitpress
