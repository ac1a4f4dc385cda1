#include "engine/passes/guard_checks.h"

#include "engine/graph/signature.h"

#include <utility>

namespace bitpress {
namespace {

class Checker {
public:
    explicit Checker(Graph& graph) : m_graph(graph) {}

    void assertThat(const SizeFormula& guard, const std::string& words)
    {
        const Argument holds = emit(guard);
        m_graph.nodes.push_back({"guard_check_" + std::to_string(m_graph.nodes.size()),
                                 "aten._assert_scalar.default",
                                 {{"self", holds}, {"assert_msg", {"The model needs " + words}}}});
    }

private:
    Argument emit(const SizeFormula& formula)
    {
        const auto* size = std::get_if<SizeFormula::Size>(&formula.leaf);
        if (formula.target.empty() && size == nullptr) {
            return std::visit(
                []<typename Leaf>(const Leaf& literal) {
                    if constexpr (std::is_arithmetic_v<Leaf>) {
                        return Argument{literal};
                    } else {
                        return Argument{};
                    }
                },
                formula.leaf);
        }
        if (const auto known = m_results.find(formula.text()); known != m_results.end()) {
            return known->second;
        }
        Node node{.target = size != nullptr ? "aten.sym_size.int" : formula.target};
        if (size != nullptr) {
            node.inputs = {{"self", Argument::tensor(size->input)}, {"dim", {size->axis}}};
        }
        for (const SizeFormula& operand : formula.operands) {
            const auto name = static_cast<char>('a' + node.inputs.size());
            node.inputs.push_back({{name}, emit(operand)});
        }
        node.id = m_graph.freshName("guard_" + std::to_string(m_results.size()));
        node.outputs = {{ValueRef{node.id, formula.kind()}}};
        m_graph.scalars[node.id] = {formula.kind(), placeholderFor(formula.kind())};
        return m_results[formula.text()] = m_graph.nodes.emplace_back(std::move(node)).outputs[0];
    }

    /// The file format needs an example value for each symbolic number. Nothing computes with it.
    static Symbolic placeholderFor(ValueKind kind)
    {
        if (kind == ValueKind::Bool) {
            return {true};
        }
        return kind == ValueKind::Float ? Symbolic{1.0} : Symbolic{int64_t{1}};
    }

    Graph& m_graph;
    /// Emitted results, keyed by formula text, since guards share most of their terms.
    std::map<std::string, Argument> m_results;
};

} // namespace

Model withChecksOf(const std::vector<SizeFormula>& conditions, Model model)
{
    const Signature signature = signatureOf(model);
    const auto nameOf = [&](const std::string& value) {
        const std::optional<size_t> input = signature.inputNamed(value);
        return input ? signature.inputs[*input].name : value;
    };
    std::vector<Node> body = std::exchange(model.graph.nodes, {});
    Checker checker(model.graph);
    for (const SizeFormula& guard : conditions) {
        checker.assertThat(guard, guard.text(nameOf));
    }
    std::ranges::move(body, std::back_inserter(model.graph.nodes));
    return model;
}

} // namespace bitpress
