#include "engine/formats/onnx_nodes.h"

#include <algorithm>
#include <set>

namespace bitpress {
namespace {

template <typename Visit>
void forEachFreeName(onnx::NodeProto& node, const std::set<std::string>& local, const Visit& visit)
{
    const auto see = [&](std::string& name) {
        if (!name.empty() && !local.contains(name)) {
            visit(name);
        }
    };
    std::ranges::for_each(*node.mutable_input(), see);
    for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
        if (!attribute.has_g()) {
            continue;
        }
        onnx::GraphProto& body = *attribute.mutable_g();
        std::set<std::string> inside = local;
        for (const onnx::ValueInfoProto& input : body.input()) {
            inside.insert(input.name());
        }
        for (const onnx::TensorProto& initializer : body.initializer()) {
            inside.insert(initializer.name());
        }
        for (const onnx::NodeProto& inner : body.node()) {
            inside.insert(inner.output().begin(), inner.output().end());
        }
        for (onnx::NodeProto& inner : *body.mutable_node()) {
            forEachFreeName(inner, inside, visit);
        }
    }
}

} // namespace

int64_t opsetOf(const onnx::ModelProto& model, const std::string& domain)
{
    int64_t version = 0;
    for (const onnx::OperatorSetIdProto& opset : model.opset_import()) {
        if (isStandardDomain(domain) ? isStandardDomain(opset.domain())
                                     : opset.domain() == domain) {
            version = std::max(version, opset.version());
        }
    }
    return version;
}

void forEachGraph(onnx::GraphProto& graph, const std::function<void(onnx::GraphProto&)>& visit)
{
    visit(graph);
    for (onnx::NodeProto& node : *graph.mutable_node()) {
        for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
            if (attribute.has_g()) {
                forEachGraph(*attribute.mutable_g(), visit);
            }
        }
    }
}

std::vector<std::string> readsOf(const onnx::NodeProto& node)
{
    onnx::NodeProto wiring; // a constant's data is not copied
    *wiring.mutable_input() = node.input();
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        if (attribute.has_g()) {
            *wiring.add_attribute() = attribute;
        }
    }
    std::vector<std::string> names;
    std::set<std::string> seen;
    forEachFreeName(wiring, {}, [&](const std::string& name) {
        if (seen.insert(name).second) {
            names.push_back(name);
        }
    });
    return names;
}

void renameReads(onnx::NodeProto& node,
                 const std::function<std::string(const std::string&)>& rename)
{
    forEachFreeName(node, {}, [&](std::string& name) { name = rename(name); });
}

const onnx::AttributeProto* findAttribute(const onnx::NodeProto& node, std::string_view name)
{
    const auto found = std::ranges::find(node.attribute(), name, &onnx::AttributeProto::name);
    return found == node.attribute().end() ? nullptr : &*found;
}

onnx::NodeProto constantNode(const std::string& output, onnx::TensorProto value)
{
    onnx::NodeProto node;
    node.set_op_type("Constant");
    node.add_output(output);
    onnx::AttributeProto& attribute = *node.add_attribute();
    attribute.set_name("value");
    attribute.set_type(onnx::AttributeProto::TENSOR);
    *attribute.mutable_t() = std::move(value);
    return node;
}

} // namespace bitpress
