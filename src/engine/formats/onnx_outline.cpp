#include "engine/formats/onnx_outline.h"

#include "engine/core/text.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_fields.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_scopes.h"
#include "engine/graph/model.h"

#include <onnx/onnx_pb.h>

#include <ranges>
#include <set>

namespace bitpress {
namespace {

void addWithBodies(onnx::NodeProto node, std::vector<onnx::NodeProto>& nodes)
{
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        for (const onnx::NodeProto& inner : attribute.g().node()) {
            addWithBodies(inner, nodes);
        }
    }
    node.clear_attribute(); // may hold large constants
    nodes.push_back(node);
}

void readNodes(const fs::path& file, std::vector<onnx::NodeProto>& nodes)
{
    const auto parse = [&](const Storage& bytes) {
        onnx::NodeProto node;
        if (!node.ParseFromString(bytes.view())) {
            throw damaged(file, msg("it is not an ONNX model"));
        }
        addWithBodies(std::move(node), nodes);
    };
    takeFields(Storage::map(file), onnx::ModelProto::kGraphFieldNumber, false, file,
               [&](const Storage& graph) {
                   takeFields(graph, onnx::GraphProto::kNodeFieldNumber, false, file, parse);
               });
}

bool fusesIntoConvolution(const std::string& type)
{
    static const std::set<std::string> types{"Add",       "BatchNormalization",
                                             "Clip",      "HardSigmoid",
                                             "HardSwish", "LeakyRelu",
                                             "Mul",       "Relu",
                                             "Sigmoid",   "Tanh"};
    return types.contains(type);
}

} // namespace

OnnxOutline::OnnxOutline(const fs::path& file)
{
    std::vector<onnx::NodeProto> nodes;
    for (const fs::path& graph : graphFilesOf(file)) {
        readNodes(graph, nodes);
    }
    std::map<std::string, std::string> readers; // for each value, its first reader's module
    for (const onnx::NodeProto& node : std::views::reverse(nodes)) {
        std::string module = moduleOfNode(node);
        for (const std::string& input : node.input()) {
            module = module.empty() ? moduleOfWeight(input) : module;
        }
        const bool unpacks = node.op_type() == "DequantizeLinear" && node.output_size() > 0;
        module = module.empty() && unpacks ? readers[node.output(0)] : module;
        m_modules[node.name()] = module;
        for (const std::string& output : node.output()) {
            m_modules[output] = module;
        }
        for (const std::string& input : node.input()) {
            readers[input] = module.empty() ? readers[input] : module;
        }
    }
    m_modules.merge(readers);
    m_modules.erase("");
    for (const onnx::NodeProto& node : nodes) {
        if (node.input_size() == 0 || node.output_size() == 0) {
            continue;
        }
        if (node.op_type() == "Conv") {
            m_convolutions[node.output(0)] = originOf(node.output(0), {}).value_or("");
        } else if (fusesIntoConvolution(node.op_type()) && m_convolutions.contains(node.input(0))) {
            m_convolutions[node.output(0)] = m_convolutions.at(node.input(0));
        }
    }
}

std::string OnnxOutline::ownerOf(const std::string& initializer) const
{
    const std::string named = moduleOfWeight(initializer);
    const auto reader = m_modules.find(initializer);
    return named.empty() && reader != m_modules.end() ? reader->second : named;
}

std::optional<std::string> OnnxOutline::originOf(const std::string& operation,
                                                 const std::string& type) const
{
    for (size_t length = operation.size(); length > 0; --length) {
        const bool wholeWord = length == operation.size() || operation[length - 1] == '/' ||
                               operation[length] == '_' || operation[length] == '/';
        if (const auto found = m_modules.find(operation.substr(0, length));
            wholeWord && found != m_modules.end()) {
            const auto fused = m_convolutions.find(found->first);
            return type.ends_with("Conv") && fused != m_convolutions.end() ? fused->second
                                                                           : found->second;
        }
    }
    return std::nullopt;
}

} // namespace bitpress
