#include "engine/algorithms/pruning/channel_choice.h"

#include "engine/algorithms/pruning/reader_costs.h"
#include "engine/core/text.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/zeros.h>

#include <numeric>

namespace bitpress {
namespace {

/// A group keeps at least this share of its units, and loses them in about so many chunks.
constexpr double leastKeptShare = 0.1;
constexpr int64_t chunksInGroup = 96;
constexpr int64_t shortlistOverChunk = 4;

/// Counts the layers' multiplications as units are removed.
class Multiplications {
public:
    Multiplications(const Model& model, const Plan& plan, const ChannelGroups& found)
        : m_uses(found.unitCount)
    {
        for (const PlannedLayer& planned : plan.layers) {
            if (!planned.quantizable || !isMultiplying(planned.layer.kind)) {
                continue;
            }
            const std::string& weight = planned.layer.weight;
            const Shape& shape = model.findWeight(weight)->tensor.shape();
            for (auto [own, end] = found.weights.equal_range(weight); own != end; ++own) {
                for (const ChannelUnit unit : own->second.units) {
                    if (unit != fixedUnit) {
                        ++m_uses[unit][{m_layers.size(), own->second.axis}];
                    }
                }
            }
            m_layers.push_back({plan.targetOf(planned),
                                multiplicationsOf(planned.layer, model.graph) /
                                    static_cast<double>(shape[0] * shape[1]),
                                {shape[0], shape[1]}});
        }
    }

    double of(const Target& target) const
    {
        double sum = 0;
        for (const Counted& layer : m_layers) {
            sum += layer.target == &target
                       ? layer.perPair * static_cast<double>(layer.lengths[0] * layer.lengths[1])
                       : 0;
        }
        return sum;
    }

    double savedBy(ChannelUnit unit) const
    {
        double sum = 0;
        for (const auto& [place, count] : m_uses[unit]) {
            const Counted& layer = m_layers[place.first];
            sum += layer.perPair * static_cast<double>(count * layer.lengths.at(1 - place.second));
        }
        return sum;
    }

    void remove(ChannelUnit unit)
    {
        for (const auto& [place, count] : m_uses[unit]) {
            m_layers[place.first].lengths.at(place.second) -= count;
        }
    }

private:
    struct Counted {
        const Target* target;
        /// For each pair of an output and an input channel.
        double perPair;
        std::array<int64_t, 2> lengths;
    };

    std::vector<Counted> m_layers;
    /// For each unit, how many indices it has on each layer's axes.
    std::vector<std::map<std::pair<size_t, int64_t>, int64_t>> m_uses;
};

/// A group's remaining units, and the chunk of them that would go next.
class Shrinking {
public:
    struct Reader {
        RemovalCost* cost;
        /// Each unit's input channels: [units, size].
        at::Tensor channels;
    };

    Shrinking(std::vector<ChannelUnit> units, std::vector<Reader> readers, int64_t multiple)
        : m_units(std::move(units)), m_readers(std::move(readers)), m_left(m_units.size())
    {
        std::iota(m_left.begin(), m_left.end(), 0);
        const int64_t count = std::ssize(m_units);
        m_multiple = count >= 4 * multiple ? multiple : 1;
        m_chunkSize = m_multiple * ((count - 1) / (chunksInGroup * m_multiple) + 1);
        m_fewest = std::max<int64_t>(std::llround(leastKeptShare * static_cast<double>(count)),
                                     m_multiple);
        propose();
    }

    bool canShrink() const { return !m_chunk.empty(); }

    double costPerMultiplication(const Multiplications& multiplications) const
    {
        return m_chunkCost /
               (static_cast<double>(m_chunk.size()) * multiplications.savedBy(m_units[0]));
    }

    std::vector<ChannelUnit> takeChunk()
    {
        std::vector<ChannelUnit> taken;
        for (const auto& [cost, channels] : m_readers) {
            cost->remove(channelsOf(channels, m_chunk).flatten());
        }
        for (const int64_t place : m_chunk) {
            taken.push_back(m_units[place]);
            std::erase(m_left, place);
        }
        propose();
        return taken;
    }

private:
    static at::Tensor channelsOf(const at::Tensor& channels, const std::vector<int64_t>& places)
    {
        return channels.index_select(0, toAten(Tensor::of(places)).to(computeDevice()));
    }

    static at::Tensor costsOf(const std::vector<Reader>& readers,
                              const std::vector<int64_t>& places)
    {
        at::Tensor sum = at::zeros({std::ssize(places)}, computeDevice());
        for (const auto& [cost, channels] : readers) {
            sum.add_(cost->of(channelsOf(channels, places)));
        }
        return sum;
    }

    /// One unit at a time, since two that repeat each other are both cheap only until one is gone.
    void propose()
    {
        m_chunk.clear();
        m_chunkCost = 0;
        const int64_t left = std::ssize(m_left);
        const int64_t size = left % m_multiple != 0 ? left % m_multiple : m_chunkSize;
        if (left - size < m_fewest) {
            return;
        }
        const Tensor order =
            fromAten(costsOf(m_readers, m_left).argsort(/*stable=*/true, 0, false).cpu());
        std::vector<int64_t> shortlist;
        for (const int64_t i :
             order.values<int64_t>().first(std::min(left, size * shortlistOverChunk))) {
            shortlist.push_back(m_left[i]);
        }
        std::vector<RemovalCost> costs;
        costs.reserve(m_readers.size());
        std::vector<Reader> few;
        for (const auto& [cost, channels] : m_readers) {
            const at::Tensor own = channelsOf(channels, shortlist);
            few.push_back({&costs.emplace_back(cost->restrictedTo(own.flatten())),
                           at::arange(own.numel(), own.options()).view(own.sizes())});
        }
        std::vector<int64_t> open(shortlist.size());
        std::iota(open.begin(), open.end(), 0);
        while (std::ssize(m_chunk) < size) {
            const auto [least, at] = costsOf(few, open).min(0);
            const int64_t chosen = open[at.item().toLong()];
            for (const auto& [cost, channels] : few) {
                cost->remove(channels[chosen]);
            }
            std::erase(open, chosen);
            m_chunk.push_back(shortlist[chosen]);
            m_chunkCost += least.item().toDouble();
        }
    }

    std::vector<ChannelUnit> m_units;
    std::vector<Reader> m_readers;
    /// Both hold places in `m_units`.
    std::vector<int64_t> m_left;
    std::vector<int64_t> m_chunk;
    double m_chunkCost = 0;
    int64_t m_multiple = 1;
    int64_t m_chunkSize = 1;
    int64_t m_fewest = 1;
};

/// Empty if some reader was not measured, or has more channels of one unit than of another.
std::vector<Shrinking::Reader> readersOf(const ChannelGroup& group, const Model& model,
                                         const ChannelGroups& found, ReaderCosts& costs)
{
    std::vector<Shrinking::Reader> readers;
    for (const Node& node : model.graph.nodes) {
        if (!group.readers.contains(node.id)) {
            continue;
        }
        std::map<ChannelUnit, std::vector<int64_t>> places;
        const std::vector<ChannelUnit>& units = found.values.at(node.valueOf("input")).units;
        for (int64_t i = 0; i < std::ssize(units); ++i) {
            places[units[i]].push_back(i);
        }
        std::vector<int64_t> channels;
        for (const ChannelUnit unit : group.units) {
            if (!costs.contains(node.id) || places[unit].size() != places[group.units[0]].size()) {
                return {};
            }
            channels.insert(channels.end(), places[unit].begin(), places[unit].end());
        }
        readers.push_back(
            {&costs.at(node.id),
             toAten(Tensor::of(channels)).view({std::ssize(group.units), -1}).to(computeDevice())});
    }
    return readers;
}

} // namespace

std::vector<int64_t> chooseChannels(const Model& model, const Plan& plan,
                                    const ChannelGroups& found, const Samples& samples,
                                    const Job& job)
{
    ReaderCosts costs = measureCosts(model, found, samples, plan.recipe.seed, job);
    job.begin(msg("Choosing the channels"));
    std::map<const Target*, std::vector<Shrinking>> groups;
    std::vector<std::string> unmeasured;
    for (const ChannelGroup& group : found.groups) {
        const PlannedLayer& first =
            *std::ranges::find_if(plan.layers, [&](const PlannedLayer& planned) {
                return group.writers.contains(planned.layer.node);
            });
        const Target* target = plan.targetOf(first);
        if (auto readers = readersOf(group, model, found, costs); !readers.empty()) {
            groups[target].emplace_back(group.units, std::move(readers),
                                        importanceStepOf(target->pruning)->multiple);
        } else {
            unmeasured.push_back(first.name);
        }
    }
    if (!unmeasured.empty()) {
        job.note(msg("These layers keep their channels, since those that read them are too wide to "
                     "be measured, or get no gradient: %1.")
                     .with(joinSome(unmeasured)));
    }
    std::vector<int64_t> copies(found.unitCount, 1);
    Multiplications multiplications(model, plan, found);
    const Multiplications before = multiplications;
    for (auto& [target, own] : groups) {
        const double wanted = before.of(*target) * (1 - importanceStepOf(target->pruning)->amount);
        while (multiplications.of(*target) > wanted) {
            job.checkStop();
            std::erase_if(own, std::not_fn(&Shrinking::canShrink));
            if (own.empty()) {
                job.warn(msg("Only %1% of the multiplications in \"%2\" can be removed.")
                             .with(formatFixed(100 - (100 * multiplications.of(*target) /
                                                      before.of(*target)),
                                               0),
                                   displayPath(target->modulePath)));
                break;
            }
            const auto cheapest = std::ranges::min_element(own, {}, [&](const Shrinking& group) {
                return group.costPerMultiplication(multiplications);
            });
            for (const ChannelUnit unit : cheapest->takeChunk()) {
                copies[unit] = 0;
                multiplications.remove(unit);
            }
        }
    }
    return copies;
}

} // namespace bitpress
