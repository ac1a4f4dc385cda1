// The operators of an ONNX source that have no form of ours.

#include "engine/graph/kept_nodes.h"

#include "engine/backends/onnx/builder.h"
#include "engine/formats/onnx_nodes.h"

#include <onnx/defs/schema.h>
#include <onnx/version_converter/convert.h>

namespace bitpress::lowering {
namespace {

onnx::ModelProto parsedPartOf(const Node& node)
{
    onnx::ModelProto part;
    if (keptPartOf(node) == nullptr || !part.ParseFromString(*keptPartOf(node)->model)) {
        throw NoLowering("");
    }
    return part;
}

std::set<std::string> namesWrittenIn(onnx::GraphProto& graph)
{
    std::set<std::string> names;
    forEachGraph(graph, [&](const onnx::GraphProto& inner) {
        for (const onnx::NodeProto& node : inner.node()) {
            names.insert(node.output().begin(), node.output().end());
        }
        for (const onnx::TensorProto& initializer : inner.initializer()) {
            names.insert(initializer.name());
        }
        for (const onnx::ValueInfoProto& input : inner.input()) {
            if (&inner != &graph) {
                names.insert(input.name());
            }
        }
    });
    return names;
}

/// Whether each operator takes the same attributes and inputs in both opsets, and means the same.
bool readsAlike(onnx::ModelProto& part, int64_t opset)
{
    // The opsets in which an operator came to mean something else by the same attributes.
    static const std::map<std::string, int> changes{
        {"DFT", 20},        {"GridSample", 20}, {"GroupNormalization", 21}, {"Hardmax", 13},
        {"LogSoftmax", 13}, {"Resize", 11},     {"RoiAlign", 16},           {"Scan", 9},
        {"Softmax", 13},    {"Split", 18}};
    bool alike = true;
    forEachGraph(*part.mutable_graph(), [&](const onnx::GraphProto& graph) {
        for (const onnx::NodeProto& node : graph.node()) {
            const auto schemaIn = [&](int64_t version) {
                return onnx::OpSchemaRegistry::Schema(node.op_type(), static_cast<int>(version));
            };
            const onnx::OpSchema* before = schemaIn(opsetOf(part));
            const onnx::OpSchema* after = schemaIn(opset);
            if (!isStandardDomain(node.domain()) || before == after) {
                continue;
            }
            const auto isKnown = [&](const onnx::AttributeProto& attribute) {
                return after->attributes().contains(attribute.name());
            };
            const auto change = changes.find(node.op_type());
            alike = alike && before != nullptr && after != nullptr && !after->Deprecated() &&
                    after->since_version() > before->since_version() &&
                    std::ranges::all_of(node.attribute(), isKnown) &&
                    after->min_input() <= node.input_size() &&
                    (change == changes.end() || before->since_version() >= change->second ||
                     after->since_version() < change->second);
        }
    });
    return alike;
}

/// The part's nodes in the opset in use, with any values that the conversion adds named anew.
std::vector<onnx::NodeProto> nodesInOpset(Builder& b, onnx::ModelProto part)
{
    if (opsetOf(part) == 0 || readsAlike(part, b.opset())) {
        return {part.graph().node().begin(), part.graph().node().end()};
    }
    const std::set<std::string> known = namesWrittenIn(*part.mutable_graph());
    try {
        part = onnx::version_conversion::ConvertVersion(part, static_cast<int>(b.opset()));
    } catch (const std::exception&) {
        throw NoLowering("opset " + std::to_string(b.opset()));
    }
    std::vector<onnx::NodeProto> nodes;
    for (const onnx::TensorProto& initializer : part.graph().initializer()) {
        nodes.push_back(constantNode(initializer.name(), initializer));
    }
    nodes.insert(nodes.end(), part.graph().node().begin(), part.graph().node().end());
    std::map<std::string, std::string> added;
    for (onnx::NodeProto& node : nodes) {
        renameReads(node, [&](auto& name) { return added.contains(name) ? added[name] : name; });
        for (std::string& output : *node.mutable_output()) {
            if (!output.empty() && !known.contains(output)) {
                output = added[std::string(output)] = b.reserveName("/converted");
            }
        }
    }
    return nodes;
}

} // namespace

int64_t reserveKeptNames(const Model& model, const std::function<void(const std::string&)>& reserve)
{
    int64_t opset = 0;
    for (const Node& node : model.graph.nodes) {
        if (keptPartOf(node) != nullptr) {
            onnx::ModelProto part = parsedPartOf(node);
            opset = std::max(opset, opsetOf(part));
            std::ranges::for_each(namesWrittenIn(*part.mutable_graph()), reserve);
        }
    }
    return opset;
}

Results keptNodes(Builder& b)
{
    const onnx::ModelProto part = parsedPartOf(b.node());
    std::map<std::string, std::string> inputs;
    for (const ValueRef& value : b.node().reads()) {
        const std::string& name = part.graph().input(static_cast<int>(inputs.size())).name();
        inputs[name] = b.nameOf(value.name);
    }
    for (onnx::NodeProto& node : nodesInOpset(b, part)) {
        // Parts overlap where several nodes read a value that is no tensor.
        const std::string mark = "/written/" + *std::ranges::max_element(node.output());
        if (b.isBound(mark)) {
            continue;
        }
        b.bind(mark, "");
        node.clear_doc_string(); // these two hold stack traces, with paths of their author's
                                 // machine
        node.clear_metadata_props();
        renameReads(node, [&](auto& name) { return inputs.contains(name) ? inputs[name] : name; });
        node.set_name(b.reserveName(node.name().empty() ? "/" + node.op_type() : node.name()));
        b.graph().operations.push_back({.type = node.op_type(),
                                        .name = node.name(),
                                        .inputs = readsOf(node),
                                        .outputs = {node.output().begin(), node.output().end()},
                                        .verbatim = node.SerializeAsString()});
    }
    std::vector<std::string> results;
    for (const onnx::ValueInfoProto& output : part.graph().output()) {
        results.push_back(output.name());
    }
    return results;
}

} // namespace bitpress::lowering
