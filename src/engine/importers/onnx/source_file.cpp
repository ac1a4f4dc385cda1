#include "engine/importers/onnx/source_file.h"

#include "engine/core/limits.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_nodes.h"
#include "engine/formats/onnx_references.h"

#include <onnx/inliner/inliner.h>

#include <queue>
#include <set>

namespace bitpress::importing {
namespace {

using NodeMessages = google::protobuf::RepeatedPtrField<onnx::NodeProto>;

/// Counts the nodes that inlining would give, since a few functions can stand for billions.
class NodeCounter {
public:
    NodeCounter(const onnx::ModelProto& model, const fs::path& file) : m_file(file.string())
    {
        for (const onnx::FunctionProto& function : model.functions()) {
            m_functions[{function.domain(), function.name(), function.overload()}] = &function;
        }
    }

    void count(const NodeMessages& nodes, int64_t depth)
    {
        requireWithin(Limit::Nesting, depth, m_file);
        for (const onnx::NodeProto& node : nodes) {
            requireWithin(Limit::Nodes, ++m_count, m_file);
            requireWithin(Limit::Entries, node.input_size() + node.output_size(), m_file);
            if (const auto called =
                    m_functions.find({node.domain(), node.op_type(), node.overload()});
                called != m_functions.end()) {
                count(called->second->node(), depth + 1);
            }
            for (const onnx::AttributeProto& attribute : node.attribute()) {
                count(attribute.g().node(), depth + (attribute.has_g() ? 1 : 0));
            }
        }
    }

private:
    std::string m_file;
    std::map<std::array<std::string, 3>, const onnx::FunctionProto*> m_functions;
    int64_t m_count = 0;
};

/// ONNX asks for sorted nodes, but runtimes do not, and some tools write them in another order.
void sortNodes(onnx::GraphProto& graph, const fs::path& file)
{
    std::map<std::string, int> writers;
    for (int place = 0; place < graph.node_size(); ++place) {
        for (const std::string& output : graph.node(place).output()) {
            if (!output.empty() && !writers.emplace(output, place).second) {
                throw damaged(file, msg("two of its nodes write \"%1\"").with(output));
            }
        }
    }
    std::vector<std::vector<int>> followers(graph.node_size());
    std::vector<int> awaited(graph.node_size());
    std::priority_queue<int, std::vector<int>, std::greater<>> ready;
    for (int place = 0; place < graph.node_size(); ++place) {
        for (const std::string& name : readsOf(graph.node(place))) {
            if (const auto writer = writers.find(name); writer != writers.end()) {
                followers[writer->second].push_back(place);
                ++awaited[place];
            }
        }
        if (awaited[place] == 0) {
            ready.push(place);
        }
    }
    NodeMessages given = std::exchange(*graph.mutable_node(), {});
    while (!ready.empty()) {
        const int place = ready.top();
        ready.pop();
        *graph.add_node() = std::move(given[place]);
        for (const int follower : followers[place]) {
            if (--awaited[follower] == 0) {
                ready.push(follower);
            }
        }
    }
    if (graph.node_size() < given.size()) {
        throw damaged(file, msg("its nodes depend on each other in a circle"));
    }
}

void loadExternalData(onnx::TensorProto& tensor, const fs::path& file)
{
    if (tensor.data_location() == onnx::TensorProto::EXTERNAL) {
        tensor = OnnxTensor::of(tensor, file).whole();
    }
}

} // namespace

SourceFile SourceFile::read(const fs::path& path)
{
    SourceFile source{path};
    source.model = readOnnxModel(path, [&](OnnxTensor tensor) {
        const std::string name = tensor.proto.name();
        source.initializers[name] = std::make_shared<OnnxTensor>(std::move(tensor));
    });
    containedDataOf(path);
    onnx::GraphProto& main = *source.model.mutable_graph();
    NodeCounter(source.model, path).count(main.node(), 0);
    if (source.model.functions_size() > 0) {
        try {
            onnx::inliner::InlineLocalFunctions(source.model);
        } catch (const std::exception& error) {
            throw damaged(path, msg("its functions do not fit their calls"), error.what());
        }
    }
    for (const onnx::SparseTensorProto& sparse :
         std::exchange(*main.mutable_sparse_initializer(), {})) {
        onnx::NodeProto node = constantNode(sparse.values().name(), {});
        onnx::AttributeProto& value = *node.mutable_attribute(0);
        value.Clear();
        value.set_name("sparse_value");
        value.set_type(onnx::AttributeProto::SPARSE_TENSOR);
        *value.mutable_sparse_tensor() = sparse;
        *main.add_node() = node;
    }
    forEachGraph(main, [&](onnx::GraphProto& graph) {
        sortNodes(graph, path);
        for (onnx::TensorProto& initializer : *graph.mutable_initializer()) {
            loadExternalData(initializer, path);
        }
        for (onnx::NodeProto& node : *graph.mutable_node()) {
            for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
                if (attribute.has_t()) {
                    loadExternalData(*attribute.mutable_t(), path);
                }
            }
        }
    });
    return source;
}

} // namespace bitpress::importing
