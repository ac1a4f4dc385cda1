#include "engine/runtime/state.h"

#include "engine/runtime/aliasing.h"

#include <algorithm>

namespace bitpress {

std::vector<Update> updatesOf(const Model& model)
{
    const Aliasing aliasing(model.graph, Aliasing::Views::Recorded);
    std::vector<Update> updates;
    const auto add = [&](const std::string& value, const std::string& name, bool isInput) {
        const auto mutation = std::ranges::find_if(model.mutations, [&](const Mutation& found) {
            return found.target == name && (found.kind == Mutation::Kind::Input) == isInput;
        });
        if (mutation != model.mutations.end()) {
            const Argument& output = model.graph.outputs.at(mutation - model.mutations.begin());
            updates.push_back({value, output.references().at(0).name});
        } else if (aliasing.isWritten(value)) {
            updates.push_back({value, value});
        }
    };
    for (const Weight& weight : model.weights) {
        add(weight.value, weight.name, false);
    }
    for (const std::string& input : model.inputValues()) {
        add(input, input, true);
    }
    return updates;
}

Signature signatureWithState(const Model& model)
{
    Signature signature = signatureOf(model);
    for (const Update& update : updatesOf(model)) {
        if (const Weight* weight = model.findWeight(update.value)) {
            signature.state.push_back(weight->name);
        }
    }
    return signature;
}

std::vector<std::vector<Tensor>> callsIn(const std::vector<Tensor>& inputs, size_t count)
{
    std::vector<std::vector<Tensor>> calls;
    for (size_t first = count; count > 0 && first + count <= inputs.size(); first += count) {
        calls.emplace_back(&inputs[first], &inputs[first] + count);
    }
    calls.emplace_back(inputs).resize(std::min(count, inputs.size()));
    return calls;
}

} // namespace bitpress
