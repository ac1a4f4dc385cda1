#include "engine/metrics/task.h"

#include "engine/core/error.h"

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

/// The number of classes if the output can be scores with this many axes; else 0.
int64_t classesIn(const Signature& signature, size_t rank)
{
    if (signature.outputForms.empty()) {
        return 0;
    }
    const auto& [dtype, axes] = signature.outputForms[0];
    const bool fits = isFloating(dtype) && axes.size() == rank && axes.back().isFixed();
    return fits && axes.back().min >= 2 ? axes.back().min : 0;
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

} // namespace

Task Task::of(const Signature& signature, const ModelCard& card)
{
    Task task{.kind = card.task.value_or(classesIn(signature, 2) > 0 ? TaskKind::Classification
                                                                     : TaskKind::Other),
              .takesImages = std::ranges::any_of(
                  signature.inputs, [](const InputPort& port) { return port.axes.size() >= 4; }),
              .classNames = card.classNames};
    for (size_t i = 0; i < signature.outputs.size(); ++i) {
        task.outputs.push_back(
            {signature.outputs[i], runsAlongTokens(signature.outputForms.at(i), signature)});
    }
    if (task.kind == TaskKind::Policy) {
        task.actions = actionKeysOf(signature, card.actions);
        return task;
    }
    if (task.kind == TaskKind::Embedding || task.kind == TaskKind::Other) {
        return task;
    }
    const bool perToken = task.kind != TaskKind::Classification;
    task.classCount = classesIn(signature, perToken ? 3 : 2);
    if (task.classCount == 0 ||
        (perToken && (!task.outputs[0].perToken || !signature.inputNamed("input_ids")))) {
        throw inputError(
            msg("The model card names the task \"%1\", which does not fit the model.")
                .with(choiceName(taskKinds(), task.kind)),
            perToken ? msg("That needs the inputs input_ids and attention_mask, and a first output "
                           "of [batch, tokens, classes].")
                     : msg("That needs a first output of [batch, classes]."));
    }
    return task;
}

std::vector<Row> rowsOf(const Shape& shape, bool perToken, const Truth& truth)
{
    const auto count = static_cast<size_t>(countOf(shape));
    const bool byToken = perToken && !truth.realTokens.empty() && shape.at(1) == truth.length();
    const int64_t perSample = byToken ? truth.length() : 1;
    const auto total = static_cast<size_t>(truth.samples * perSample);
    std::vector<Row> rows;
    for (size_t i = 0; i < total; ++i) {
        if (!byToken || truth.realTokens[i]) {
            const size_t start = count * i / total;
            const auto index = static_cast<int64_t>(i);
            rows.push_back({index / perSample, index, start, (count * (i + 1) / total) - start});
        }
    }
    return rows;
}

} // namespace bitpress
