#include "engine/backends/onnx/complex_pairs.h"

#include "engine/backends/onnx/builder.h"
#include "engine/graph/emitter.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/view_as_real.h>

#include <algorithm>
#include <utility>

namespace bitpress::lowering {
namespace {

struct Parts {
    Argument real;
    Argument imaginary;
};

TensorInfo asReal(TensorInfo info)
{
    if (isComplex(info.dtype)) {
        info.dtype = info.dtype == DType::Complex64 ? DType::Float32 : DType::Float64;
    }
    return info;
}

TensorInfo withLastAxis(const TensorInfo& info, int64_t length)
{
    TensorInfo longer = asReal(info);
    longer.sizes.push_back({length});
    return describeTensor(longer.dtype, longer.sizes);
}

bool isFourierTransform(const std::string& op)
{
    static const Lowerings transforms = spectra();
    return transforms.contains(op);
}

/// Operators that treat the two parts alike and apart.
bool isLinear(const std::string& op)
{
    static const std::set<std::string> linear{"aten.view",
                                              "aten.reshape",
                                              "aten.flatten",
                                              "aten.unflatten",
                                              "aten.unsqueeze",
                                              "aten.squeeze",
                                              "aten.permute",
                                              "aten.transpose",
                                              "aten.mT",
                                              "aten.expand",
                                              "aten.slice",
                                              "aten.select",
                                              "aten.narrow",
                                              "aten.index",
                                              "aten.index_select",
                                              "aten.cat",
                                              "aten.stack",
                                              "aten.split",
                                              "aten.chunk",
                                              "aten.unbind",
                                              "aten.clone",
                                              "aten.contiguous",
                                              "aten.alias",
                                              "aten.detach",
                                              "aten.to",
                                              "aten.sum",
                                              "aten.mean",
                                              "aten.neg",
                                              "aten.flip",
                                              "aten.roll",
                                              "aten.add",
                                              "aten.sub",
                                              "aten.zeros",
                                              "aten.zeros_like",
                                              "aten.copy",
                                              "aten.repeat",
                                              "aten.slice_scatter",
                                              "aten.select_scatter",
                                              "aten.resolve_conj"};
    return linear.contains(op);
}

class ComplexSplitter {
public:
    ComplexSplitter(Model& model, const Node& node, std::map<std::string, Parts>& known)
        : m_model(model), m_node(node), m_known(known), m_emitter(model.graph, node.moduleStack),
          m_result(asReal(m_emitter.info(node.result())))
    {
    }

    /// False if the operator has no real form.
    bool split()
    {
        const std::string op = m_node.op();
        if (isFourierTransform(op)) {
            transform();
            return true;
        }
        if (isLinear(op) && isComplex(m_emitter.info(m_node.result()).dtype)) {
            const std::vector<std::string> real = onPart(&Parts::real);
            const std::vector<std::string> imaginary = onPart(&Parts::imaginary);
            for (size_t i = 0; i < real.size(); ++i) {
                m_known[m_node.results()[i].name] = {Argument::tensor(real[i]),
                                                     Argument::tensor(imaginary[i])};
            }
            return true;
        }
        if (const std::optional<Parts> result = complexResult(op)) {
            m_known[m_node.result()] = *result;
            return true;
        }
        const std::optional<Argument> result = realResult(op);
        if (result) {
            giveResult(*result);
        }
        return result.has_value();
    }

private:
    Argument apply(const char* name, const Argument& self, const Argument& other = {})
    {
        std::vector<NamedArgument> inputs{{"self", self}, {"other", other}};
        return Argument::tensor(m_emitter.add(std::string("aten.") + name + ".default", inputs,
                                              m_result, m_node.id + "_" + name));
    }

    Parts unstacked(const std::string& stacked)
    {
        TensorInfo info = m_emitter.info(stacked);
        info.sizes.pop_back();
        const auto part = [&](int64_t index) {
            return Argument::tensor(m_emitter.apply(
                "aten.select.int", stacked, {{"dim", {int64_t{-1}}}, {"index", {index}}}, info));
        };
        return {part(0), part(1)};
    }

    Argument stacked(const std::vector<Argument>& parts)
    {
        const TensorInfo info = m_emitter.info(parts[0].references().at(0).name);
        return Argument::tensor(
            m_emitter.add("aten.stack.default",
                          {{"tensors", {ArgumentList{ArgumentList::Kind::Tensors, parts}}},
                           {"dim", {int64_t{-1}}}},
                          withLastAxis(info, std::ssize(parts)), m_node.id + "_stacked"));
    }

    bool isComplexValue(const Argument& argument) const
    {
        const auto* value = argument.as<ValueRef>();
        return value != nullptr && value->kind == ValueKind::Tensor &&
               isComplex(m_emitter.info(value->name).dtype);
    }

    Parts partsOf(const Argument& argument)
    {
        if (const auto* number = argument.as<std::complex<double>>()) {
            return {{number->real()}, {number->imag()}};
        }
        const auto* value = argument.as<ValueRef>();
        if (value == nullptr || value->kind != ValueKind::Tensor) {
            return {argument, {0.0}};
        }
        if (!isComplexValue(argument)) {
            return {argument,
                    Argument::tensor(m_emitter.apply("aten.zeros_like.default", value->name))};
        }
        if (!m_known.contains(value->name)) {
            const Weight* weight = m_model.findWeight(value->name);
            m_known[value->name] = unstacked(
                weight != nullptr
                    ? m_model.addWeight(weight->name + "_parts", Weight::Kind::Buffer,
                                        fromAten(at::view_as_real(toAten(weight->tensor))))
                    : m_emitter.apply("aten.view_as_real.default", value->name, {},
                                      withLastAxis(m_emitter.info(value->name), 2)));
        }
        return m_known[value->name];
    }

    Parts partsOf(const char* argument) { return partsOf(*m_node.find(argument)); }

    /// Applies a linear operator to one part of its operands.
    std::vector<std::string> onPart(Argument Parts::* part)
    {
        static const std::set<std::string> operands{"self", "other", "src", "tensors"};
        std::vector<NamedArgument> inputs = m_node.inputs;
        for (auto& [name, argument, isKeyword] : inputs) {
            auto* list = std::get_if<ArgumentList>(&argument.value);
            for (Argument& item :
                 list != nullptr ? std::span(list->items) : std::span(&argument, 1)) {
                item = operands.contains(name) ? partsOf(item).*part : item;
            }
        }
        std::vector<TensorInfo> results;
        for (const ValueRef& result : m_node.results()) {
            results.push_back(asReal(m_emitter.info(result.name)));
        }
        return m_emitter.addWithResults(m_node.target, inputs, results, m_node.id + "_part");
    }

    void transform()
    {
        const Argument& input = *m_node.find("self");
        Node real = m_node;
        if (isComplexValue(input)) {
            const auto [re, im] = partsOf(input);
            real.set("self", stacked({re, im}));
        } else {
            real.set("self", stacked({input}));
        }
        if (!isComplex(m_emitter.info(m_node.result()).dtype)) {
            m_model.graph.nodes.push_back(real);
            return;
        }
        m_known[m_node.result()] = unstacked(m_emitter.add(
            real.target, real.inputs, withLastAxis(m_result, 2), m_node.id + "_parts"));
    }

    /// `multiply` is any operator that is linear in each of its two operands.
    Parts product(const Parts& a, const Parts& b,
                  const std::function<Argument(const Argument&, const Argument&)>& multiply)
    {
        return {apply("sub", multiply(a.real, b.real), multiply(a.imaginary, b.imaginary)),
                apply("add", multiply(a.real, b.imaginary), multiply(a.imaginary, b.real))};
    }

    Argument squaredMagnitude(const Parts& z)
    {
        return apply("add", apply("mul", z.real, z.real), apply("mul", z.imaginary, z.imaginary));
    }

    Parts polar(const Argument& magnitude, const Argument& angle)
    {
        return {apply("mul", magnitude, apply("cos", angle)),
                apply("mul", magnitude, apply("sin", angle))};
    }

    std::optional<Parts> complexResult(const std::string& op)
    {
        const auto times = [&](const Argument& a, const Argument& b) { return apply("mul", a, b); };
        const Argument* tensors = m_node.find("tensors");
        if (op == "aten.view_as_complex") {
            return unstacked(m_node.valueOf("self"));
        }
        if (op == "aten.complex") {
            const Argument zeros =
                apply("zeros_like", apply("add", *m_node.find("real"), *m_node.find("imag")));
            return Parts{apply("add", *m_node.find("real"), zeros),
                         apply("add", *m_node.find("imag"), zeros)};
        }
        if (op == "aten.polar") {
            return polar(*m_node.find("abs"), *m_node.find("angle"));
        }
        if (op == "aten.exp") {
            const Parts z = partsOf("self");
            return polar(apply("exp", z.real), z.imaginary);
        }
        if (op == "aten.conj" || op == "aten._conj") {
            const Parts z = partsOf("self");
            return Parts{z.real, apply("neg", z.imaginary)};
        }
        if (op == "aten.mul" || op == "aten.matmul") {
            return product(partsOf("self"), partsOf("other"), [&](const auto& a, const auto& b) {
                return apply(op == "aten.mul" ? "mul" : "matmul", a, b);
            });
        }
        if (op == "aten.div") {
            const Parts divisor = partsOf("other");
            const Argument size = squaredMagnitude(divisor);
            const Parts z =
                product(partsOf("self"), {divisor.real, apply("neg", divisor.imaginary)}, times);
            return Parts{apply("div", z.real, size), apply("div", z.imaginary, size)};
        }
        if (op != "aten.einsum" || tensors->references().size() != 2) {
            return std::nullopt;
        }
        const std::vector<Argument>& factors = tensors->as<ArgumentList>()->items;
        return product(partsOf(factors[0]), partsOf(factors[1]), [&](const auto& a, const auto& b) {
            Node sum = m_node;
            sum.set("tensors", {ArgumentList{ArgumentList::Kind::Tensors, {a, b}}});
            return Argument::tensor(
                m_emitter.add(sum.target, sum.inputs, m_result, sum.id + "_part"));
        });
    }

    std::optional<Argument> realResult(const std::string& op)
    {
        if (op == "aten.real" || op == "aten.imag") {
            return op == "aten.real" ? partsOf("self").real : partsOf("self").imaginary;
        }
        if (op == "aten.abs") {
            return apply("sqrt", squaredMagnitude(partsOf("self")));
        }
        if (op != "aten.angle" && op != "aten.view_as_real") {
            return std::nullopt;
        }
        const auto [real, imaginary] = partsOf("self");
        return op == "aten.angle" ? apply("atan2", imaginary, real) : stacked({real, imaginary});
    }

    void giveResult(const Argument& value)
    {
        Node alias = m_node;
        alias.target = "aten.alias.default";
        alias.inputs = {{"self", value}};
        m_model.graph.nodes.push_back(alias);
    }

    Model& m_model;
    const Node& m_node;
    std::map<std::string, Parts>& m_known;
    Emitter m_emitter;
    TensorInfo m_result;
};

} // namespace

Model withComplexPairs(Model model)
{
    Graph& graph = model.graph;
    const auto isComplexTensor = [&](const ValueRef& value) {
        return value.kind == ValueKind::Tensor && isComplex(graph.tensors.at(value.name).dtype);
    };
    std::map<std::string, Parts> known;
    for (Node& node : std::exchange(graph.nodes, {})) {
        const bool isAffected = std::ranges::any_of(node.reads(), isComplexTensor) ||
                                std::ranges::any_of(node.results(), isComplexTensor) ||
                                isFourierTransform(node.op());
        if (node.op() == "aten.sym_size" && known.contains(node.valueOf("self"))) {
            node.set("self", known[node.valueOf("self")].real);
        } else if (isAffected && graph.tensors.contains(node.result()) &&
                   ComplexSplitter(model, node, known).split()) {
            continue;
        }
        graph.nodes.push_back(std::move(node));
    }
    return model;
}

} // namespace bitpress::lowering
