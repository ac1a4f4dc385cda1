#include "engine/formats/pt2/consistency.h"

#include "engine/core/limits.h"
#include "engine/formats/pt2/schema.h"

namespace bitpress::pt2 {
namespace {

void require(bool holds, const std::string& fault)
{
    if (!holds) {
        throw Malformed(fault);
    }
}

void checkShapes(const Graph& graph, const std::string& where)
{
    for (const auto& [name, info] : graph.tensors) {
        requireWithin(Limit::Axes, info.rank(), where);
        const std::string fault = "the value " + name + " has an impossible shape";
        require(info.strides.size() == info.sizes.size(), fault);
        Shape known{sizeOf(info.dtype)};
        for (const Symbolic& size : info.sizes) {
            const auto* hint = std::get_if<int64_t>(&size.hint);
            require(hint != nullptr ? *hint >= 0 : !size.expression.empty(), fault);
            known.push_back(hint != nullptr ? std::max<int64_t>(*hint, 1) : 1);
        }
        countOf(known);
    }
}

void checkNode(const Node& node, const std::string& where)
{
    // The engine's own operators do not validate their arguments, so no file may use them.
    require(!node.target.starts_with("bitpress."), "it names the operator " + node.target);
    require(node.subgraphs().empty() || node.target.starts_with("higher_order."),
            node.target + " is given a graph");
    for (const ModuleCall& call : node.moduleStack) {
        checkNameLimits(call.path, where);
    }
    std::set<std::string> names;
    for (const NamedArgument& input : node.inputs) {
        require(input.name.empty() || names.insert(input.name).second,
                node.target + " is given '" + input.name + "' twice");
    }
    for (const Graph* body : node.subgraphs()) {
        checkShapes(*body, where);
    }
}

void checkPorts(const Model& model)
{
    const std::vector<Nesting>& arguments = model.inputNesting.children;
    require(arguments.size() == 2 && !arguments[0].type.empty() && !arguments[1].type.empty() &&
                arguments[1].keys.size() == arguments[1].children.size() &&
                model.inputNesting.leafPaths().size() == model.graph.inputs.size() &&
                model.outputNesting.leafPaths().size() == model.userOutputs().size(),
            "its signature does not match its graph");
    for (const auto& [symbol, range] : model.sizeRanges) {
        require(!range.min || !range.max || *range.min <= *range.max,
                "the size " + symbol + " has an empty range");
    }
}

} // namespace

void requireConsistent(const Model& model, const std::string& where)
{
    int64_t nodes = 0;
    model.graph.forEachNode([&](const Node& node) {
        requireWithin(Limit::Nodes, ++nodes, where);
        checkNode(node, where);
    });
    checkShapes(model.graph, where);
    checkPorts(model);
    for (const std::string& path : model.modulePaths) {
        checkNameLimits(path, where);
    }
    for (const Weight& weight : model.weights) {
        checkNameLimits(weight.name, where);
        checkExpansionRatio(std::ssize(weight.tensor.extent().view()), weight.tensor.byteSize(),
                            where);
    }
}

} // namespace bitpress::pt2
