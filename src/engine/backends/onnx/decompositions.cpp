#include "engine/backends/onnx/decompositions.h"

#include "engine/core/scratch_folder.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/pt2/graph_json.h"
#include "engine/graph/signature.h"
#include "engine/passes/guard_checks.h"
#include "engine/runtime/operators.h"

#include <nlohmann/json.hpp>

#include <mutex>

namespace bitpress::lowering {
namespace {

/// An example for a size that depends on the data.
constexpr int64_t unknownLength = 7;

Json sizeJson(const Symbolic& size)
{
    const auto* hint = std::get_if<int64_t>(&size.hint);
    return {{"example", size.fixed().value_or(hint != nullptr ? *hint : unknownLength)},
            {"dynamic", !size.fixed()}};
}

/// The values are named by their position, so that equal calls give equal text.
Json callJson(Node node, const Graph& graph)
{
    Json call{{"target", node.target}, {"inputs", Json::array()}, {"arguments", Json::object()}};
    for (const auto& [name, kind] : node.reads()) {
        const TensorInfo info = kind == ValueKind::Tensor
                                    ? graph.tensors.at(name)
                                    : TensorInfo{DType::Bool, {graph.scalars.at(name).value}};
        Json sizes = Json::array();
        std::ranges::transform(info.sizes, std::back_inserter(sizes), sizeJson);
        call["inputs"].push_back({{"dtype", nameOf(info.dtype)}, {"sizes", sizes}});
    }
    int position = 0;
    for (NamedArgument& input : node.inputs) {
        input.argument.renameValues([&](const std::string&) { return std::to_string(position++); });
        call["arguments"][input.name] = pt2::writeArgument(input.argument);
    }
    return call;
}

bool canBeAskedFor(const Node& node, const Graph& graph)
{
    const auto isTensor = [](const ValueRef& value) { return value.kind == ValueKind::Tensor; };
    const auto canBePassed = [&](const ValueRef& value) {
        return isTensor(value) ||
               (value.kind == ValueKind::Int && graph.scalars.contains(value.name));
    };
    const Effects effects = effectsOf(node);
    return node.target.starts_with("aten.") && canRun(node.target) && !effects.random &&
           effects.written.empty() && std::ranges::all_of(node.reads(), canBePassed) &&
           std::ranges::all_of(node.results(), isTensor);
}

} // namespace

std::shared_ptr<const Model> Decompositions::ask(Json call, const Job& job)
{
    if (!m_bridge) {
        job.begin(msg("Decomposing operators with PyTorch"));
        m_bridge.emplace();
    }
    const ScratchFolder scratch;
    const fs::path file = scratch.path() / "parts.pt2";
    call["output"] = file.string();
    if (!m_bridge->call("decompose", call, job).get<bool>()) {
        return nullptr;
    }
    Model parts = readPt2(file, job).model;
    for (const Weight& weight : parts.weights) { // the file is about to be deleted
        parts.weights.setTensor(weight.value, weight.tensor.clone());
    }
    return std::make_shared<Model>(withChecksOf(conditionsOf(parts), parts));
}

std::shared_ptr<const Model> Decompositions::of(const Node& node, const Graph& graph,
                                                const Job& job)
{
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Model>> known;
    if (m_failure || !canBeAskedFor(node, graph)) {
        return nullptr;
    }
    const Json call = callJson(node, graph);
    const std::string key = call.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::scoped_lock lock(mutex);
    try {
        return known.contains(key) ? known[key] : known.emplace(key, ask(call, job)).first->second;
    } catch (const Error& error) {
        job.checkStop();
        m_failure = error;
        return nullptr;
    }
}

} // namespace bitpress::lowering
