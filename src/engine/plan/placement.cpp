#include "engine/plan/placement.h"

#include "engine/graph/layer_settings.h"
#include "engine/graph/layers.h"
#include "engine/runtime/aliasing.h"

#include <algorithm>
#include <ranges>

namespace bitpress {
namespace {

enum class Role {
    Convolution,
    Linear,
    Sum,       ///< a residual addition
    Rescaling, ///< computes on int8, and needs a range for its result
    Keeping,   ///< selects or rearranges values, so the range stays
};

struct QuantizerRules {
    /// Convolution kernels can only write int8.
    bool convolutionsWriteInt8;
    /// A convolution can add the shortcut before its own result is rounded.
    bool convolutionsAbsorbSums;
    /// Linear kernels can only write int8; if false, they write float.
    bool linearLayersWriteInt8;
    /// Concatenation works on int8 values whose scales differ.
    bool concatenatesInt8;
    /// Only the inputs of layers and the shortcuts of sums are marked. The runtime moves each
    /// quantize node into the kernel before it by itself.
    bool marksOnlyInputs = false;
};

QuantizerRules rulesOf(Quantizer quantizer)
{
    if (quantizer == Quantizer::TensorRt || quantizer == Quantizer::OpenVino) {
        return {false, true, false, true, true};
    }
    return {quantizer != Quantizer::X86Inductor, quantizer == Quantizer::X86Inductor,
            quantizer == Quantizer::Xnnpack, quantizer != Quantizer::Xnnpack};
}

/// The role of a node without weights; nothing if it cannot run on int8.
std::optional<Role> roleOf(const Node& node, const Graph& graph)
{
    static const std::map<std::string, Role> roles{
        {"aten.cat", Role::Rescaling},
        {"aten.avg_pool2d", Role::Rescaling},
        {"aten.adaptive_avg_pool2d", Role::Rescaling},
        {"aten._adaptive_avg_pool2d", Role::Rescaling},
        {"aten.max_pool2d", Role::Keeping},
        {"aten.max_pool2d_with_indices", Role::Keeping},
        {"aten.flatten", Role::Keeping},
        {"aten.view", Role::Keeping},
        {"aten.reshape", Role::Keeping},
    };
    if (node.target == "aten.add.Tensor") {
        const bool plain = node.find("alpha") == nullptr || node.find("alpha")->number() == 1;
        return plain && !node.valueOf("other").empty() ? std::optional(Role::Sum) : std::nullopt;
    }
    if (isSpatialMean(node, graph)) {
        return Role::Rescaling;
    }
    const auto role = roles.find(node.op());
    return role == roles.end() ? std::nullopt : std::optional(role->second);
}

/// A node that could run on int8.
struct Candidate {
    const Node* node;
    Role role;
    QuantizerRules rules;
    std::set<std::string> operands;
    std::string result;
    bool endsInActivation = false;
};

class Placer {
public:
    explicit Placer(const PlacementRequest& request)
        : m_request(request), m_graph(request.model.graph), m_flow(m_graph), m_aliasing(m_graph)
    {
        for (const Node& node : m_graph.nodes) {
            if (const std::optional<Candidate> candidate = asCandidate(node)) {
                // A float result would need an extra quantize node to become int8.
                const bool writesFloat =
                    candidate->role == Role::Linear && !candidate->rules.linearLayersWriteInt8;
                if (!writesFloat && !m_aliasing.isWritten(candidate->result)) {
                    m_producers[candidate->result] = m_candidates.size();
                }
                m_candidates.push_back(*candidate);
            }
        }
    }

    const std::vector<Candidate>& candidates() const { return m_candidates; }

    /// Walks backwards, since a weightless node is worth quantizing only if its result stays int8.
    Placement place() const
    {
        Placement placement;
        std::set<std::string> wanted;
        for (const Candidate& candidate : std::views::reverse(m_candidates)) {
            const bool isLayer = m_request.layers.contains(candidate.node->id);
            const bool marksOnlyInputs = candidate.rules.marksOnlyInputs;
            const bool isWanted = !marksOnlyInputs && wanted.contains(candidate.result);
            const bool isShortcut = marksOnlyInputs && !absorbedOperand(candidate).empty();
            if (!isLayer && !isWanted && !isShortcut) {
                continue;
            }
            std::set<std::string> operands = candidate.operands;
            if (const std::string value = absorbedOperand(candidate); !value.empty()) {
                operands.erase(value);
            }
            wanted.insert(operands.begin(), operands.end());
            placement.integerReads[candidate.node->id] = operands;
            placement.finalResults[candidate.node->id] = candidate.result;

            const bool mustWriteInt8 =
                candidate.role == Role::Linear ||
                (candidate.role == Role::Convolution && candidate.rules.convolutionsWriteInt8);
            if (m_producers.contains(candidate.result) && (isWanted || mustWriteInt8)) {
                placement.integerResults.insert(candidate.result);
            }
            if (candidate.role == Role::Keeping) {
                placement.sharedRanges[candidate.result] = *operands.begin();
            }
        }
        return placement;
    }

private:
    std::optional<Candidate> asCandidate(const Node& node) const
    {
        const std::optional<Quantizer> quantizer = m_request.quantizerOf(node);
        if (!quantizer) {
            return std::nullopt;
        }
        Candidate candidate{&node, Role::Linear, rulesOf(*quantizer), {}, node.result()};
        if (m_request.layers.contains(node.id)) {
            candidate.role =
                layerKindOf(node) == LayerKind::Linear ? Role::Linear : Role::Convolution;
            candidate.operands = {node.valueOf("input")};
            if (m_request.folds.contains(node.id)) {
                candidate.result = m_flow.soleReader(node.result())->result();
            }
        } else {
            const std::optional<Role> role = roleOf(node, m_graph);
            const bool cannotJoin = node.op() == "aten.cat" && !candidate.rules.concatenatesInt8 &&
                                    !m_request.roundsAllItCan;
            if (!role || cannotJoin || !m_flow.usesOnlyFirstResult(node) ||
                m_aliasing.isWritten(node.result()) ||
                m_graph.tensors.at(node.result()).dtype != DType::Float32) {
                return std::nullopt;
            }
            candidate.role = *role;
            for (const ValueRef& value : node.reads()) {
                if (value.kind == ValueKind::Tensor) {
                    candidate.operands.insert(value.name);
                }
            }
            // Requiring int8 producers keeps masks and other constants out of every range.
            if (!std::ranges::all_of(candidate.operands, [&](const auto& value) {
                    return m_producers.contains(value);
                })) {
                return std::nullopt;
            }
        }
        const Node* next = m_flow.soleReader(candidate.result);
        if (candidate.role != Role::Keeping && next != nullptr && capOf(*next)) {
            candidate.result = next->result();
            candidate.endsInActivation = true;
        }
        return candidate;
    }

    /// The operand of a sum that comes straight from a convolution which can do the adding.
    std::string absorbedOperand(const Candidate& sum) const
    {
        if (sum.role != Role::Sum || !sum.rules.convolutionsAbsorbSums ||
            sum.operands.size() != 2) {
            return "";
        }
        for (const std::string& value : {sum.node->valueOf("self"), sum.node->valueOf("other")}) {
            const Candidate& producer = m_candidates[m_producers.at(value)];
            if (producer.role == Role::Convolution && producer.rules.convolutionsAbsorbSums &&
                !producer.endsInActivation && m_flow.soleReader(value) == sum.node) {
                return value;
            }
        }
        return "";
    }

    const PlacementRequest& m_request;
    const Graph& m_graph;
    DataFlow m_flow;
    Aliasing m_aliasing;
    std::vector<Candidate> m_candidates;
    /// For each value that a kernel can write as int8, the index of the candidate that makes it.
    std::map<std::string, size_t> m_producers;
};

} // namespace

bool isSpatialMean(const Node& node, const Graph& graph)
{
    if (node.target != "aten.mean.dim" || graph.tensors.at(node.valueOf("self")).rank() != 4) {
        return false;
    }
    std::set<int64_t> axes;
    for (const int64_t axis : node.integers("dim")) {
        axes.insert((axis + 4) % 4);
    }
    return axes == std::set<int64_t>{2, 3};
}

std::set<std::string> Placement::rangeSources() const
{
    std::set<std::string> sources;
    for (const std::string& value : integerResults) {
        sources.insert(rangeSource(value));
    }
    for (const auto& [node, values] : integerReads) {
        for (const std::string& value : values) {
            sources.insert(rangeSource(value));
        }
    }
    return sources;
}

const std::string& Placement::rangeSource(const std::string& value) const
{
    const auto shared = sharedRanges.find(value);
    return shared == sharedRanges.end() ? value : rangeSource(shared->second);
}

Placement placeQuantization(const PlacementRequest& request)
{
    return Placer(request).place();
}

std::set<std::string> valuesToObserve(const Model& model, const Folds& folds,
                                      const std::set<std::string>& quantizableLayers)
{
    const PlacementRequest everything{model, folds, quantizableLayers,
                                      [](const Node&) { return Quantizer::Xnnpack; },
                                      true}; // quantizes the most values
    const Placer placer(everything);
    std::set<std::string> values;
    for (const Candidate& candidate : placer.candidates()) {
        values.insert(candidate.operands.begin(), candidate.operands.end());
        values.insert(candidate.result);
    }
    return values;
}

} // namespace bitpress
