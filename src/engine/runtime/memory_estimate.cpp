#include "engine/runtime/memory_estimate.h"

#include "engine/runtime/operators.h"

#include <algorithm>

namespace bitpress {
namespace {

double sizeAtExport(const Symbolic& size)
{
    const auto* hint = std::get_if<int64_t>(&size.hint);
    return hint != nullptr ? static_cast<double>(*hint) : 1;
}

/// Estimates a tensor's bytes, assuming each size is proportional to the input axes that it names.
double bytesOf(const TensorInfo& info, const std::map<std::string, double>& growth)
{
    auto bytes = static_cast<double>(sizeOf(info.dtype));
    for (const Symbolic& size : info.sizes) {
        bytes *= sizeAtExport(size);
        for (const auto& [axis, factor] : growth) {
            bytes *= size.expression.find(axis) != std::string::npos ? factor : 1;
        }
    }
    return bytes;
}

} // namespace

MemoryEstimate::MemoryEstimate(const Model& model) : m_nodeCount(model.graph.nodes.size())
{
    std::set<Tensor::Identity> counted;
    for (const Weight& weight : model.weights) {
        const bool isNew = counted.insert(weight.tensor.identity()).second;
        m_weightBytes += isNew ? weight.tensor.byteSize() : 0;
    }
    const Graph& graph = model.graph;
    std::map<std::string, size_t> places; // each value's index in m_values
    const auto add = [&](const std::vector<ValueRef>& values, size_t node) {
        for (const ValueRef& value : values) {
            if (const auto info = graph.tensors.find(value.name); info != graph.tensors.end()) {
                places[value.name] = m_values.size();
                m_values.push_back({info->second, node, node});
            }
        }
    };
    const auto prolong = [&](const std::vector<ValueRef>& values, size_t node) {
        for (const ValueRef& value : values) {
            if (const auto place = places.find(value.name); place != places.end()) {
                m_values[place->second].lastNode = node;
            }
        }
    };
    for (const Argument& input : graph.inputs) {
        add(input.references(), 0);
    }
    m_inputCount = m_values.size();
    for (size_t i = 0; i < m_nodeCount; ++i) {
        const Node& node = graph.nodes[i];
        prolong(node.reads(), i);
        const std::vector<std::string> viewed = effectsOf(node).viewed;
        if (viewed.empty()) {
            add(node.results(), i);
        } else if (const auto place = places.find(viewed[0]); place != places.end()) {
            for (const ValueRef& view : node.results()) {
                places[view.name] = place->second;
            }
        }
    }
    for (const auto& ports : {graph.inputs, graph.outputs}) { // the caller keeps both alive
        for (const Argument& port : ports) {
            prolong(port.references(), m_nodeCount);
        }
    }
}

double MemoryEstimate::activationBytes(const std::vector<Shape>& inputs) const
{
    std::map<std::string, double> growth; // ratio to the size at export, by expression
    for (size_t i = 0; i < std::min(inputs.size(), m_inputCount); ++i) {
        const std::vector<Symbolic>& sizes = m_values[i].info.sizes;
        for (size_t axis = 0; axis < std::min(sizes.size(), inputs[i].size()); ++axis) {
            if (!sizes[axis].expression.empty()) {
                growth[sizes[axis].expression] =
                    static_cast<double>(inputs[i][axis]) / std::max(sizeAtExport(sizes[axis]), 1.0);
            }
        }
    }
    std::vector<double> changes(m_nodeCount + 2);
    for (const auto& [info, firstNode, lastNode] : m_values) {
        const double bytes = bytesOf(info, growth);
        changes[firstNode] += bytes;
        changes[lastNode + 1] -= bytes;
    }
    double alive = 0;
    double most = 0;
    for (const double change : changes) {
        most = std::max(most, alive += change);
    }
    return most;
}

} // namespace bitpress
