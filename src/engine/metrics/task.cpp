#include "engine/metrics/task.h"

#include "engine/metrics/user_metric.h"

#include <algorithm>

namespace bitpress {
namespace {

bool runsAlongTokens(const OutputForm& form, const Signature& signature)
{
    const std::optional<size_t> mask = signature.maskInput();
    if (!mask || form.axes.size() < 2) {
        return false;
    }
    const Axis& tokens = signature.inputs[*mask].axes[1];
    return tokens.isFixed() ? form.axes.size() > 2 && form.axes[1].max == tokens.max
                            : !form.axes[1].isFixed();
}

const Task* recognizedTask(const Signature& signature)
{
    const bool hasRowForEachSample =
        signature.outputForms.empty() ||
        (!signature.takesWholeCalls &&
         std::ranges::none_of(signature.outputForms[0].axes, &Axis::dependsOnData));
    for (const auto& [name, task] : tasks()) {
        if (hasRowForEachSample && task->recognizes(signature)) {
            return task;
        }
    }
    return genericTask();
}

template <typename T>
void addChoice(Choices<const T*>& choices, const T* value)
{
    if (std::ranges::count(choices, value, &Choices<const T*>::value_type::second) == 0) {
        choices.emplace_back(value->name, value);
    }
}

/// Whether the output is real, of [batch, 1…, time], and alone has that length.
bool runsAlongTime(const OutputForm& form, const Signature& signature)
{
    const Axis& last = form.axes.back();
    const auto hasLength = [&](const OutputForm& other) {
        return std::ranges::count(other.axes, last.symbol, &Axis::symbol) > 0;
    };
    return isFloating(form.dtype) && form.axes.size() >= 2 && last.dependsOnData &&
           !form.axes[0].dependsOnData &&
           std::all_of(form.axes.begin() + 1, form.axes.end() - 1,
                       [](const Axis& axis) { return axis.max == 1; }) &&
           std::ranges::count_if(signature.outputForms, hasLength) == 1;
}

} // namespace

const Task* genericTask()
{
    static const Task instance({.name = "other", .title = msg("Other"), .takesTextPairs = true});
    return &instance;
}

TaskSpec TaskSpec::of(const Signature& signature, const ModelCard& card)
{
    TaskSpec spec{
        .kind = card.task != nullptr ? card.task : recognizedTask(signature),
        .takesImages = std::ranges::any_of(
            signature.inputs, [](const InputPort& port) { return port.axes.size() >= 4; }),
        .classNames = card.classNames,
        .writesText = signature.isEncoderDecoder()};
    for (size_t i = 0; i < signature.outputs.size(); ++i) {
        const OutputForm& form = signature.outputForms.at(i);
        Output& output = spec.outputs.emplace_back(signature.outputs[i]);
        if (const auto count = std::ranges::find_if(form.axes, &Axis::dependsOnData);
            count != form.axes.end()) {
            output.countSymbol = count->symbol;
            output.countAxis = static_cast<int>(count - form.axes.begin());
            output.isSignal = runsAlongTime(form, signature);
        } else {
            output.perToken = runsAlongTokens(form, signature);
        }
    }
    spec.kind->fit(spec, signature, card);
    return spec;
}

bool TaskSpec::scoresNextTokens() const
{
    return kind->info().predictsNextToken || (writesText && classCount > 0);
}

bool TaskSpec::hasUnjudgedSignal() const
{
    return !userMetric && std::ranges::any_of(outputs, &Output::isSignal);
}

std::string TaskSpec::className(int64_t index) const
{
    return index < std::ssize(classNames) ? classNames[index] : std::to_string(index);
}

AnnotationKind TaskSpec::annotation() const
{
    const TaskInfo& info = kind->info();
    const bool hasOwnLabels = info.annotation != AnnotationKind::None ||
                              info.labelUnit != LabelUnit::None || info.predictsNextToken;
    return userMetric && !hasOwnLabels ? AnnotationKind::Values : info.annotation;
}

std::unique_ptr<ScoreMeter> TaskSpec::newMeter() const
{
    return userMetric ? newUserMeter(*this) : kind->newMeter(*this);
}

bool ScoreMeter::hasLabels() const
{
    return std::ranges::any_of(m_main, &Contribution::denominator);
}

std::optional<Estimate> ScoreMeter::changeFrom(const ScoreMeter& reference) const
{
    if (!hasLabels()) {
        return std::nullopt;
    }
    std::vector<Contribution> differences = m_main;
    for (size_t i = 0; i < differences.size(); ++i) {
        differences[i].numerator -= reference.m_main.at(i).numerator;
    }
    return changeOf(differences, reference.m_main);
}

Estimate ScoreMeter::changeOf(const std::vector<Contribution>& differences,
                              const std::vector<Contribution>& /*reference*/) const
{
    return meanOfRatios(differences);
}

std::unique_ptr<ScoreMeter> Task::newMeter(const TaskSpec& /*spec*/) const
{
    return std::make_unique<ScoreMeter>();
}

std::unique_ptr<AgreementMeter> Task::newAgreementMeter(const TaskSpec& /*spec*/) const
{
    return std::make_unique<AgreementMeter>();
}

Tensor packTexts(const std::vector<std::string>& texts)
{
    const size_t width = std::ranges::max(texts, {}, &std::string::size).size() + 1;
    std::vector<uint8_t> bytes;
    for (const std::string& text : texts) {
        bytes.insert(bytes.end(), text.begin(), text.end());
        bytes.resize(bytes.size() + width - text.size());
    }
    return Tensor::of(bytes, {std::ssize(texts), static_cast<int64_t>(width)});
}

std::string writtenText(const std::vector<Tensor>& outputs, int64_t sample)
{
    const std::span<uint8_t> bytes = outputs.back().rows(sample, 1).values<uint8_t>();
    return {bytes.begin(), std::ranges::find(bytes, 0)};
}

Error misfit(const Task& task, const Message& needs)
{
    return inputError(msg("The model card names the task \"%1\", which does not fit the model.")
                          .with(task.info().name),
                      needs);
}

bool fitsTask(const Task* task, const Signature& signature, ModelCard card)
{
    card.task = task;
    try {
        TaskSpec::of(signature, card);
        return true;
    } catch (const Error&) {
        return false;
    }
}

Choices<const Metric*> agreements()
{
    Choices<const Metric*> all;
    for (const auto& [name, task] : tasks()) {
        for (const Metric* metric : task->info().agreements) {
            addChoice(all, metric);
        }
    }
    return all;
}

Choices<const Metric*> metrics()
{
    Choices<const Metric*> all;
    for (const auto& [name, task] : tasks()) {
        for (const Metric* metric : task->info().metrics) {
            addChoice(all, metric);
        }
    }
    return all;
}

Choices<const Measure*> measures()
{
    Choices<const Measure*> all;
    for (const auto& [name, metric] : metrics()) {
        if (metric->loss) {
            addChoice(all, &*metric->loss);
        }
    }
    addChoice(all, estimatedAccuracy());
    for (const auto& [name, task] : tasks()) {
        addChoice(all, task->info().errorMeasure);
        if (task->info().standIn != nullptr) {
            addChoice(all, task->info().standIn);
        }
    }
    return all;
}

} // namespace bitpress
