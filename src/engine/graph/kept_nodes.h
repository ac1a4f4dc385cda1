#pragma once

// A node "onnx.TYPE.kept" stands for an ONNX operator that has no form of ours. Its arguments are
// "part", an `OnnxPart`, and "inputs", a tensor for each of the part's inputs.

#include "engine/graph/graph.h"

namespace bitpress {

inline std::string keptTarget(const std::string& onnxType)
{
    return "onnx." + onnxType + ".kept";
}

inline bool isKeptTarget(std::string_view target)
{
    return target.starts_with("onnx.") && target.ends_with(".kept");
}

/// The ONNX types of a graph's kept nodes, each once.
inline std::vector<std::string> keptTypesOf(const Graph& graph)
{
    std::set<std::string> types;
    for (const Node& node : graph.nodes) {
        if (isKeptTarget(node.target)) {
            types.insert(node.op().substr(node.op().find('.') + 1));
        }
    }
    return {types.begin(), types.end()};
}

/// Null for any other node.
inline const OnnxPart* keptPartOf(const Node& node)
{
    const Argument* part = isKeptTarget(node.target) ? node.find("part") : nullptr;
    return part != nullptr ? part->as<OnnxPart>() : nullptr;
}

} // namespace bitpress
