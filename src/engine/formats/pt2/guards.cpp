#include "engine/formats/pt2/guards.h"

#include "engine/core/text.h"
#include "engine/formats/pt2/schema.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bitpress::pt2 {
namespace {

using Keys = std::vector<std::string>;

/// Maps each key path that a guard may use for an input to that input's value name.
std::map<Keys, std::string> inputsByKeys(const Model& model)
{
    std::map<Keys, std::string> inputs;
    const std::vector<std::string> values = model.inputValues();
    const std::vector<Keys> paths = model.inputPaths();
    for (size_t i = 0; i < values.size(); ++i) {
        inputs[{"flat_args", std::to_string(i)}] = values[i];
        inputs[paths[i]] = values[i];
    }
    return inputs;
}

/// Resolves keys to an input, falling back on value names for *args, **kwargs and named tuples.
std::string inputAt(Keys keys, const std::map<Keys, std::string>& inputs, const Model& model)
{
    const std::vector<std::string> values = model.inputValues();
    for (; !keys.empty(); keys.erase(keys.begin())) {
        if (const auto found = inputs.find(keys); found != inputs.end()) {
            return found->second;
        }
        const auto spelt = std::ranges::find(values, wordsOf(join(keys, "_")), wordsOf);
        if (spelt != values.end()) {
            return *spelt;
        }
    }
    return "";
}

} // namespace

std::vector<SizeFormula> readGuards(const Json& code, const Model& model)
{
    const std::map<Keys, std::string> inputs = inputsByKeys(model);
    const auto exists = [&](const SizeFormula::Size& size) {
        const auto info = model.graph.tensors.find(size.input);
        return info != model.graph.tensors.end() && size.axis < info->second.rank();
    };
    std::vector<SizeFormula> guards;
    for (const std::string text : code) {
        if (text.find(".size()") == std::string::npos) {
            continue; // a guard on a stride or a fixed argument
        }
        const auto unsupported = [&] {
            return Unsupported("the guard " + firstLine(text).substr(0, 200));
        };
        try {
            guards.push_back(SizeFormula::parse(
                text, [&](const Keys& keys) { return inputAt(keys, inputs, model); }));
        } catch (const std::invalid_argument&) {
            throw unsupported();
        }
        if (guards.back().kind() != ValueKind::Bool ||
            !std::ranges::all_of(guards.back().sizes(), exists)) {
            throw unsupported();
        }
    }
    return guards;
}

Json writeGuards(const Model& model)
{
    const std::vector<std::string> inputs = model.inputValues();
    Json code = Json::array();
    for (const SizeFormula& guard : model.guards) {
        code.push_back(guard.code(inputs));
    }
    return code;
}

} // namespace bitpress::pt2
