#include "engine/importers/onnx/module_names.h"

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/formats/onnx_nodes.h"
#include "engine/formats/onnx_scopes.h"
#include "engine/graph/model.h"

#include <algorithm>
#include <ranges>

namespace bitpress::importing {
namespace {

constexpr const char* anyClass = "Module";

/// What a node with weights is called, in a path and as a class; empty for any other node.
std::string layerTypeOf(const onnx::NodeProto& node, const std::set<std::string>& constants)
{
    static const std::map<std::string, std::string> types{{"Attention", "Attention"},
                                                          {"BatchNormalization", "BatchNorm"},
                                                          {"Conv", "Conv"},
                                                          {"ConvTranspose", "ConvTranspose"},
                                                          {"FusedConv", "Conv"},
                                                          {"FusedGemm", "Linear"},
                                                          {"FusedMatMul", "Linear"},
                                                          {"GRU", "GRU"},
                                                          {"Gather", "Embedding"},
                                                          {"Gemm", "Linear"},
                                                          {"LSTM", "LSTM"},
                                                          {"LayerNormalization", "LayerNorm"},
                                                          {"MatMul", "Linear"},
                                                          {"RNN", "RNN"},
                                                          {"EmbedLayerNormalization", "Embeddings"},
                                                          {"SkipLayerNormalization", "LayerNorm"}};
    const auto type = types.find(node.op_type());
    const int weight =
        node.op_type() == "Gather"
            ? 0
            : (node.op_type().ends_with("LayerNormalization") && node.op_type()[0] != 'L' ? 2 : 1);
    return type != types.end() && weight < node.input_size() &&
                   constants.contains(node.input(weight))
               ? type->second
               : "";
}

/// For each node, the number of its block. A block ends where only one value that has passed a
/// layer is still needed, as after a residual sum.
std::vector<int> blocksOf(const onnx::GraphProto& graph, const std::vector<std::string>& layerTypes)
{
    std::map<std::string, int> lastReads;
    for (int place = 0; place < graph.node_size(); ++place) {
        for (const std::string& name : readsOf(graph.node(place))) {
            lastReads[name] = graph.node(place).op_type() == "Shape" ? lastReads[name] : place;
        }
    }
    std::vector<int> blocks;
    std::set<std::string> needed;
    for (int place = 0, block = 0; place < graph.node_size(); ++place) {
        const onnx::NodeProto& node = graph.node(place);
        const auto streams =
            std::ranges::count_if(node.input(), [&](auto& name) { return needed.contains(name); });
        std::erase_if(needed, [&](const std::string& name) { return lastReads[name] <= place; });
        if ((streams > 0 && node.op_type() != "Shape") || !layerTypes[place].empty()) {
            std::ranges::copy_if(node.output(), std::inserter(needed, needed.end()),
                                 [&](auto& name) { return lastReads.contains(name); });
        }
        blocks.push_back(block);
        const bool isJoined =
            (streams > 1 && node.op_type() != "Mul") || node.op_type().ends_with("Pool");
        block += isJoined && needed.size() == 1 ? 1 : 0;
    }
    return blocks;
}

/// The module that a node's weights name. A product's own weight is often nameless, unlike its
/// bias.
std::string moduleOfWeights(const onnx::GraphProto& graph, int place,
                            const std::set<std::string>& constants,
                            const std::multimap<std::string, int>& readers)
{
    const onnx::NodeProto& node = graph.node(place);
    for (const std::string& input : node.input()) {
        if (constants.contains(input) && !moduleOfWeight(input).empty()) {
            return moduleOfWeight(input);
        }
    }
    if (node.op_type() == "MatMul" && node.output_size() == 1 &&
        readers.count(node.output(0)) == 1) {
        const int next = readers.find(node.output(0))->second;
        return graph.node(next).op_type() == "Add"
                   ? moduleOfWeights(graph, next, constants, readers)
                   : "";
    }
    return "";
}

} // namespace

ModuleNames::ModuleNames(const SourceFile& source) : m_file(source.path.string())
{
    const auto names = std::views::keys(source.initializers);
    m_classes[""] = anyClass;
    name(source.model.graph(), "", {names.begin(), names.end()});
}

void ModuleNames::name(const onnx::GraphProto& graph, const std::string& around,
                       std::set<std::string> constants)
{
    for (const onnx::TensorProto& initializer : graph.initializer()) {
        constants.insert(initializer.name());
    }
    std::vector<std::string> layerTypes;
    std::multimap<std::string, int> readers;
    for (const onnx::NodeProto& node : graph.node()) {
        const bool isConstant = std::ranges::all_of(
            readsOf(node), [&](auto& name) { return constants.contains(name); });
        for (const std::string& input : node.input()) {
            readers.emplace(input, static_cast<int>(layerTypes.size()));
        }
        layerTypes.push_back(isConstant ? "" : layerTypeOf(node, constants));
        if (isConstant) {
            constants.insert(node.output().begin(), node.output().end());
        }
    }
    const std::vector<int> blocks = blocksOf(graph, layerTypes);
    std::map<int, std::string> blockPaths;
    std::map<std::string, int> counts;
    for (int place = 0; place < graph.node_size(); ++place) {
        const onnx::NodeProto& node = graph.node(place);
        const std::string& type = layerTypes[place];
        std::string path = moduleOfNode(node);
        const bool hasScope =
            !path.empty() || node.name().starts_with('/') || !classesAround(node).empty();
        // A convolution into which PyTorch has folded a batch norm has the norm's scope.
        const bool isFolded =
            type == "Conv" && classesAround(node)[path].find("BatchNorm") != std::string::npos;
        if (const std::string owner = moduleOfWeights(graph, place, constants, readers);
            !owner.empty() && (path.empty() || isFolded)) {
            path = owner;
        }
        if (path.empty() && !type.empty()) {
            std::string& block = blockPaths[blocks[place]];
            block = block.empty() ? childPath(around, "block" + std::to_string(++m_blocks)) : block;
            m_classes[block] = "Block";
            path = childPath(block, toLower(type));
            path += std::to_string(++counts[path]);
        }
        for (const std::string& input : node.input()) {
            if (path.empty() && !hasScope && m_modules.contains(input) &&
                !constants.contains(input)) {
                path = m_modules.at(input);
            }
        }
        record(node, path, type);
        for (const onnx::AttributeProto& attribute : node.attribute()) {
            if (attribute.has_g()) {
                name(attribute.g(), path, constants);
            }
        }
    }
}

void ModuleNames::record(const onnx::NodeProto& node, const std::string& path,
                         const std::string& layerType)
{
    checkNameLimits(path, m_file);
    for (const std::string& output : node.output()) {
        m_modules[output] = path;
    }
    for (const auto& [module, className] : classesAround(node)) {
        checkNameLimits(module, m_file);
        m_classes[module] = className;
    }
    for (std::string module = path; !module.empty(); module = parentPath(module)) {
        m_classes.try_emplace(module, anyClass);
    }
    if (m_classes[path] == anyClass && !layerType.empty()) {
        m_classes[path] = layerType;
    }
}

std::vector<ModuleCall> ModuleNames::stackOf(const onnx::NodeProto& node) const
{
    const auto named =
        std::ranges::find_if(node.output(), [](auto& name) { return !name.empty(); });
    std::vector<ModuleCall> stack;
    for (std::string path = named != node.output().end() ? m_modules.at(*named) : "";;
         path = parentPath(path)) {
        stack.insert(stack.begin(), {childPath("L__self__", path), path, m_classes.at(path)});
        if (path.empty()) {
            return stack;
        }
    }
}

std::vector<std::string> ModuleNames::paths() const
{
    const auto all = std::views::keys(m_classes);
    return {all.begin(), all.end()};
}

} // namespace bitpress::importing
