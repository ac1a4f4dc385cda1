#include "engine/graph/emitter.h"

#include "engine/core/text.h"

namespace bitpress {

Argument integerList(const std::vector<int64_t>& values)
{
    ArgumentList list;
    for (const int64_t value : values) {
        list.items.push_back({value});
    }
    return {list};
}

TensorInfo describeTensor(DType dtype, std::vector<Symbolic> sizes)
{
    Shape shape;
    for (const Symbolic& size : sizes) {
        shape.push_back(size.fixed().value_or(1));
    }
    TensorInfo info{dtype, std::move(sizes)};
    for (const int64_t stride : contiguousStrides(shape)) {
        info.strides.push_back({stride});
    }
    return info;
}

std::vector<std::string> Emitter::addWithResults(const std::string& target,
                                                 std::vector<NamedArgument> inputs,
                                                 const std::vector<TensorInfo>& results,
                                                 const std::string& name)
{
    Node node{.target = target, .inputs = std::move(inputs), .moduleStack = m_moduleStack};
    std::vector<std::string> names;
    for (TensorInfo info : results) {
        info.requiresGrad = false;
        m_graph.tensors[names.emplace_back(m_graph.freshName(name))] = info;
        node.outputs.push_back(Argument::tensor(names.back()));
    }
    // Python names the tuple of results after the node, so its id must differ from their names.
    node.id = names.size() == 1 ? names.front() : names.front() + "_results";
    m_graph.nodes.push_back(std::move(node));
    return names;
}

std::string Emitter::add(const std::string& target, std::vector<NamedArgument> inputs,
                         const TensorInfo& result, const std::string& name)
{
    return addWithResults(target, std::move(inputs), {result}, name).front();
}

std::string Emitter::apply(const std::string& target, const std::string& self,
                           std::vector<NamedArgument> rest, const std::optional<TensorInfo>& result)
{
    rest.insert(rest.begin(), {"self", Argument::tensor(self)});
    // The node count makes the name unique, so `freshName` need not try many suffixes.
    const std::string name =
        split(target, '.').at(1) + "_at_" + std::to_string(m_graph.nodes.size());
    return add(target, std::move(rest), result.value_or(info(self)), name);
}

} // namespace bitpress
