#include "engine/importers/onnx/parts.h"

#include "engine/formats/onnx_nodes.h"

namespace bitpress::importing {
namespace {

/// A smaller constant is a setting, which some kernels need to know on loading.
constexpr int64_t smallestWeight = 256;

} // namespace

Part Part::of(const KeptNode& kept, const onnx::ModelProto& header, bool holdsWeights)
{
    Part part;
    part.model.set_ir_version(header.ir_version());
    *part.model.mutable_opset_import() = header.opset_import();
    onnx::GraphProto& graph = *part.model.mutable_graph();
    graph.set_name("part");
    std::map<int64_t, const KeptNode*> nodes{{kept.place, &kept}};
    std::set<std::string> declared;
    for (auto later = nodes.rbegin(); later != nodes.rend(); ++later) { // adds only earlier ones
        for (const auto& [name, value] : later->second->reads) {
            if (value->writer) {
                nodes.emplace(value->writer->place, value->writer.get());
            } else if (!declared.insert(name).second) {
                continue;
            } else if (value->foreignConstant) {
                *graph.add_node() = constantNode(name, value->foreignConstant->whole());
            } else if (value->constant &&
                       (holdsWeights || value->constant->count() < smallestWeight)) {
                *graph.add_node() = constantNode(name, toProto(*value->constant));
            } else {
                onnx::ValueInfoProto& input = *graph.add_input();
                input.set_name(name);
                *input.mutable_type() = typeOf(*value);
                part.inputs.push_back(value);
            }
        }
    }
    for (const auto& [place, node] : nodes) {
        *graph.add_node() = node->node;
    }
    return part;
}

void Part::give(const onnx::NodeProto& node, const std::vector<bool>& wanted)
{
    model.mutable_graph()->clear_output();
    for (int i = 0; i < node.output_size(); ++i) {
        if (wanted.at(i)) {
            model.mutable_graph()->add_output()->set_name(node.output(i));
        }
    }
}

} // namespace bitpress::importing
