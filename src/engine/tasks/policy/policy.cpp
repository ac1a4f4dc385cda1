#include "engine/tasks/policy/policy.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/metrics/actions.h"

namespace bitpress {
namespace {

const Metric* actionErrorMetric()
{
    static const Metric metric{.name = "action_error",
                               .title = msg("Demo error"),
                               .isShare = false,
                               .loss = Measure{"action_error", msg("percent more action error")},
                               .changeTitle = msg("Change in the error from the demonstrations")};
    return &metric;
}

std::vector<ActionKey> actionKeysOf(const Signature& signature, std::vector<ActionKey> keys)
{
    const bool chunked = std::ranges::all_of(signature.outputForms, [](const OutputForm& form) {
        return !form.axes.empty() && std::all_of(form.axes.begin() + 1, form.axes.end(),
                                                 [](const Axis& axis) { return axis.isFixed(); });
    });
    if (!chunked || (!keys.empty() && keys.size() != signature.outputs.size())) {
        throw inputError(msg("The model's outputs are not the actions of a policy as described."),
                         msg("Each output must be [batch, steps, dimensions] or [batch, "
                             "dimensions], and a model card must list one action for each."));
    }
    keys.resize(signature.outputs.size());
    for (size_t i = 0; i < keys.size(); ++i) {
        keys[i].name = keys[i].name.empty() ? signature.outputs[i] : keys[i].name;
    }
    return keys;
}

class DemonstrationMeter : public ScoreMeter {
public:
    explicit DemonstrationMeter(const TaskSpec& spec) : m_keys(spec.actions) {}

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        const Tensor* demonstrated = groundTruth.actionsFor(0);
        if (demonstrated == nullptr) {
            return;
        }
        const Tensor actions = physicalActions(outputs[0], m_keys.at(0));
        const int64_t first = groundTruth.placeAmong(m_samples);
        for (int64_t row = 0; row < actions.shape()[0]; ++row) {
            m_main.push_back(demonstrationError(demonstrated->rows(row, 1).values<float>(),
                                                actions.rows(row, 1).values<float>()));
            m_main.back().sample = first + row;
        }
    }

    Scores result() const override
    {
        return hasLabels() ? Scores{{actionErrorMetric(), meanOfRatios(m_main)}} : Scores();
    }

protected:
    Estimate changeOf(const std::vector<Contribution>& differences,
                      const std::vector<Contribution>& reference) const override
    {
        const Estimate change = meanOfRatios(differences);
        const double base = std::max(meanOfRatios(reference).value, 1e-30);
        return {change.value / base, change.low / base, change.high / base};
    }

private:
    std::vector<ActionKey> m_keys;
    int64_t m_samples = 0;
};

class Policy : public Task {
public:
    Policy()
        : Task({.name = "policy", .title = msg("Robot policy"), .metrics = {actionErrorMetric()}})
    {
    }

    void fit(TaskSpec& spec, const Signature& signature, const ModelCard& card) const override
    {
        spec.actions = actionKeysOf(signature, card.actions);
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<DemonstrationMeter>(spec);
    }

    void describe(const TaskSpec& spec, const SampleOutputs& sample, Answer& answer) const override
    {
        double error = 0;
        double count = 0;
        for (size_t i = 0; i < spec.actions.size(); ++i) {
            const ActionKey& key = spec.actions[i];
            const auto physical = [&](const Tensor& output) {
                return chunkOf(physicalActions(output.rows(sample.sample, 1), key), 0, key);
            };
            answer.actions.push_back(physical(sample.outputs.at(i)));
            const Contribution part = demonstrationError(physical(sample.reference.at(i)).values,
                                                         answer.actions.back().values);
            error += part.numerator;
            count += part.denominator;
        }
        answer.disagreement = error / std::max(count, 1.0);
        answer.isRelative = true;
        answer.text =
            msg("off the reference by %1 on average").with(formatSignificant(answer.disagreement));
    }
};

} // namespace

const Task* policyTask()
{
    static const Policy instance;
    return &instance;
}

} // namespace bitpress
