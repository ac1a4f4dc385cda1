#include "engine/algorithms/equalization/balancer.h"

#include "engine/algorithms/equalization/equalization.h"
#include "engine/algorithms/equalization/gates.h"
#include "engine/algorithms/equalization/scale_region.h"
#include "engine/algorithms/equalization/smoothing_scales.h"
#include "engine/conversion/weight_grid.h"
#include "engine/passes/channel_chain.h"
#include "engine/passes/channel_scaling.h"
#include "engine/plan/treatments.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

// The least error reduction worth a rewrite, in decibels. One that adds a multiplication to every
// call must gain more than one that is folded into the weights.
constexpr double leastGainIfFolded = 0.5;
constexpr double leastGainIfMultiplied = 2;
constexpr double finenessOfRepairedRounding = 2;

class Balancer {
public:
    Balancer(Prepared& prepared, const Plan& plan)
        : m_prepared(prepared), m_model(prepared.model), m_plan(plan),
          m_graph(prepared.model.graph), m_flow(m_graph)
    {
        for (const PlannedLayer& planned : plan.layers) {
            if (planned.scheme == Scheme::Int8Static) {
                m_staticLayers.insert(planned.layer.node);
            } else if (planned.raised && isMultiplying(planned.layer.kind)) {
                m_raisedLayers.insert(planned.layer.node);
            }
        }
    }

    void run(const Job& job)
    {
        if (asks(gateScales())) {
            dropInertRanges();
        }
        m_model.graph.nodes.clear();
        for (Node node : m_graph.nodes) {
            job.checkStop();
            if (isStatic(node) && m_seen.insert(node.valueOf("input")).second &&
                !balanceRegion(node)) {
                smooth(node);
            }
            if (const auto input = m_smoothedInputs.find(node.id);
                input != m_smoothedInputs.end()) {
                node.set("input", Argument::tensor(input->second));
            }
            m_model.graph.nodes.push_back(std::move(node));
        }
    }

private:
    bool asks(const Algorithm* repair) const { return m_plan.recipe.repairs.contains(repair); }

    Tensor stored(const std::string& value) const { return m_model.findWeight(value)->tensor; }

    /// Raised layers count too, so that raising one does not block balancing its static neighbours.
    bool isChangeable(const Node& node) const
    {
        return (m_staticLayers.contains(node.id) || m_raisedLayers.contains(node.id)) &&
               isPrivateWeight(m_model, m_flow, node.valueOf("weight")) &&
               m_prepared.channels.contains(inputChannelsOf(node, m_graph));
    }

    bool isStatic(const Node& node) const
    {
        return m_staticLayers.contains(node.id) && isChangeable(node);
    }

    /// Clips each range where the next activation saturates, so that no codes are spent there.
    void dropInertRanges()
    {
        for (auto& [key, channels] : m_prepared.channels) {
            if (const Node* reader = m_flow.soleReader(key.first)) {
                channels.clip(activeRangeOf(*reader));
            }
        }
        for (auto& [value, range] : m_prepared.ranges) {
            if (const Node* reader = m_flow.soleReader(value)) {
                range = range.within(activeRangeOf(*reader));
            }
        }
    }

    bool canDivide(const Node& writer) const
    {
        const std::string weight = writer.valueOf("weight");
        const std::string bias = writer.valueOf("bias");
        const bool ownsWeight = writer.op() == "aten.layer_norm"
                                    ? isInTarget(writer) && isPrivateWeight(m_model, m_flow, weight)
                                    : isChangeable(writer);
        return ownsWeight &&
               (bias.empty() || (isPrivateWeight(m_model, m_flow, bias) &&
                                 stored(bias).shape() == Shape{stored(weight).shape()[0]}));
    }

    bool isInTarget(const Node& node) const
    {
        return findTarget(m_plan.recipe.targets, node.modulePath()) != nullptr;
    }

    SmoothingProblem problemFor(const std::vector<const Node*>& readers) const
    {
        const bool repaired = std::ranges::any_of(m_plan.recipe.repairs, isSlow);
        SmoothingProblem problem{.weightLimit = static_cast<double>(kernelGridOf(m_plan).limit) *
                                                (repaired ? finenessOfRepairedRounding : 1)};
        for (const Node* reader : readers) {
            problem.readers.push_back({stored(reader->valueOf("weight")),
                                       &m_prepared.channels.at(inputChannelsOf(*reader, m_graph))});
        }
        return problem;
    }

    bool staysBelowCaps(const ScaleRegion& region) const
    {
        return std::ranges::all_of(region.values, [&](const ChannelKey& key) {
            const auto seen = m_prepared.channels.find(key);
            if (seen == m_prepared.channels.end()) {
                return !region.caps.contains(key.first);
            }
            return std::ranges::all_of(region.caps, [&](const auto& cap) {
                return seen->second.range().high <= cap.second;
            });
        });
    }

    void scaleReaders(const std::vector<const Node*>& readers, const SmoothingScales& smoothing,
                      const Algorithm* repair)
    {
        for (const Node* reader : readers) {
            const std::string weight = reader->valueOf("weight");
            replaceWeight(m_model, weight,
                          withInputChannelsScaled(stored(weight), smoothing.divisors));
            m_prepared.balancedInputs[reader->id] = repair;
            m_prepared.rescaledLayers.insert(reader->id);
        }
    }

    /// Balances the layer's input by rescaling the layers that write it; false if it cannot.
    bool balanceRegion(const Node& layer)
    {
        const std::optional<ScaleRegion> region =
            findScaleRegion(m_model, m_flow, layer, asks(gateScales()), m_refused);
        if (!region) {
            return false;
        }
        m_refused.insert(region->values.begin(), region->values.end()); // no second try either
        if (!staysBelowCaps(*region) ||
            !std::ranges::all_of(region->readers, [&](auto* n) { return isChangeable(*n); }) ||
            !std::ranges::all_of(region->writers, [&](auto* n) { return canDivide(*n); })) {
            return false;
        }
        const bool dividesInNorm = region->writers.at(0)->op() == "aten.layer_norm";
        const Algorithm* plain = dividesInNorm ? smoothQuant() : equalization();
        const Algorithm* repair = region->isGated ? gateScales() : plain;
        if (!asks(repair)) {
            return false;
        }
        SmoothingProblem problem = problemFor(region->readers);
        problem.keepsWidest = !region->caps.empty();
        problem.roundsDivisors = !region->selfGated.empty();
        std::vector<std::string> rounded;
        for (const ChannelKey& key : region->values) {
            if (m_prepared.ranges.contains(key.first)) {
                rounded.push_back(key.first);
                if (!m_prepared.channels.contains(key)) {
                    return false;
                }
                problem.values.push_back(
                    {&m_prepared.channels.at(key), m_prepared.ranges.at(key.first)});
            }
        }
        for (const ChannelKey& key : region->values) {
            m_seen.insert(key.first);
        }
        if (const SmoothingScales smoothing = findSmoothingScales(problem);
            smoothing.gain >=
            (region->selfGated.empty() ? leastGainIfFolded : leastGainIfMultiplied)) {
            scaleReaders(region->readers, smoothing, repair);
            divide(*region, smoothing.divisors);
            for (size_t i = 0; i < rounded.size(); ++i) {
                Range& range = m_prepared.ranges[rounded[i]] = smoothing.ranges[i];
                if (region->caps.contains(rounded[i])) { // keeps the ReLU6 fusable
                    range.high = std::min(range.high, region->caps.at(rounded[i]));
                }
            }
        }
        return true;
    }

    void divide(const ScaleRegion& region, const std::vector<float>& divisors)
    {
        for (const Node* writer : region.writers) {
            for (const std::string& value : {writer->valueOf("weight"), writer->valueOf("bias")}) {
                if (!value.empty()) {
                    replaceWeight(m_model, value, withRowsDivided(stored(value), divisors));
                }
            }
            m_prepared.rescaledLayers.insert(writer->id);
        }
        for (const Node* activation : region.selfGated) {
            const ChannelKey& key = *region.values.lower_bound({activation->result(), 0});
            m_prepared.gateDivisors[activation->id] = {divisors, key.second};
        }
        for (const ChannelKey& key : region.values) {
            m_prepared.balancedValues.insert(key.first);
            if (const auto seen = m_prepared.channels.find(key);
                seen != m_prepared.channels.end()) {
                seen->second.divide(divisors);
            }
        }
    }

    /// SmoothQuant with an explicit multiplication, shared by all static linear readers of the
    /// input.
    void smooth(const Node& layer)
    {
        const ChannelKey key = inputChannelsOf(layer, m_graph);
        const std::string& input = key.first;
        if (!asks(smoothQuant()) || layerKindOf(layer) != LayerKind::Linear ||
            m_prepared.placement.integerResults.contains(input)) {
            return;
        }
        std::vector<const Node*> readers = m_flow.readers(input);
        std::erase_if(readers, [&](const Node* reader) {
            return !isStatic(*reader) || inputChannelsOf(*reader, m_graph) != key;
        });
        SmoothingProblem problem = problemFor(readers);
        problem.values.push_back({&m_prepared.channels.at(key),
                                  m_prepared.ranges.at(m_prepared.placement.rangeSource(input))});
        const SmoothingScales smoothing = findSmoothingScales(problem);
        if (smoothing.gain < leastGainIfMultiplied) {
            return;
        }
        scaleReaders(readers, smoothing, smoothQuant());
        const std::string smoothed = addInputDivision(m_model, layer, smoothing.divisors);
        ChannelStatistics& channels = m_prepared.channels[{smoothed, 0}];
        channels = m_prepared.channels.at(key);
        channels.divide(smoothing.divisors);
        m_prepared.balancedValues.insert(input);
        m_prepared.ranges[smoothed] = smoothing.ranges[0];
        for (const Node* reader : readers) {
            m_smoothedInputs[reader->id] = smoothed;
            m_prepared.placement.integerReads[reader->id] = {smoothed};
        }
    }

    Prepared& m_prepared;
    Model& m_model;
    const Plan& m_plan;
    /// The graph before any smoothing multiplication was inserted.
    const Graph m_graph;
    const DataFlow m_flow;
    std::set<std::string> m_staticLayers;
    std::set<std::string> m_raisedLayers;
    std::set<std::string> m_seen;
    std::set<ChannelKey> m_refused;
    /// Maps a layer's id to the name of its smoothed input.
    std::map<std::string, std::string> m_smoothedInputs;
};

} // namespace

void balanceChannels(Prepared& prepared, const Plan& plan, const Job& job)
{
    Balancer(prepared, plan).run(job);
}

} // namespace bitpress
