#include "engine/algorithms/pruning/reader_costs.h"

#include "engine/graph/emitter.h"
#include "engine/metrics/loss_probe.h"
#include "engine/runtime/gradients.h"

namespace bitpress {
namespace {

/// The layers' matrices, two of channels² floats each, are all held at once.
constexpr int64_t mostBytesOfMoments = int64_t{3} << 30;
constexpr int64_t mostChannelsOfReader = 12288;

/// [samples, positions, channels]
at::Tensor byPosition(const Tensor& value, int64_t axis)
{
    const at::Tensor moved = toAten(value).to(computeDevice()).movedim(axis, -1);
    return moved.reshape({axis == 0 ? 1 : moved.size(0), -1, moved.size(-1)});
}

} // namespace

ReaderCosts measureCosts(const Model& model, const ChannelGroups& found, const Samples& samples,
                         uint64_t seed, const Job& job)
{
    std::set<std::string> readers;
    for (const ChannelGroup& group : found.groups) {
        readers.insert(group.readers.begin(), group.readers.end());
    }
    // Each reader gets a copy of its input, whose gradient is then that reader's alone.
    Model traced = model;
    std::map<std::string, std::pair<std::string, int64_t>> copies;
    std::set<std::string> watched;
    int64_t bytes = 0;
    for (Node& node : std::exchange(traced.graph.nodes, {})) {
        if (readers.contains(node.id)) {
            const ChannelAxis& channels = found.values.at(node.valueOf("input"));
            const int64_t count = std::ssize(channels.units);
            const int64_t needed = 2 * count * count * sizeOf(DType::Float32);
            if (count <= mostChannelsOfReader && bytes + needed <= mostBytesOfMoments) {
                bytes += needed;
                const std::string copy = Emitter(traced.graph, node.moduleStack)
                                             .apply("aten.clone.default", node.valueOf("input"));
                node.set("input", Argument::tensor(copy));
                copies[node.id] = {copy, channels.axis};
                watched.insert(copy);
            }
        }
        traced.graph.nodes.push_back(std::move(node));
    }
    const GradientTracer tracer(traced, {}, watched);
    std::map<std::string, RemovalMoments> moments;
    std::mt19937_64 random(seed);
    Stage stage(job, msg("Measuring the channels' importance"), samples.size());
    samples.forEachBatch(GradientTracer::largestBatch, job, [&](const Batch& batch) {
        const auto probe = [&](const std::vector<Tensor>& outputs) {
            return lossProbe(samples.inputSpec().task, outputs, batch.groundTruth, batch.paddedSize,
                             random);
        };
        const GradientTracer::Trace trace = tracer.trace(batch.inputs, probe, job);
        for (const auto& [id, copy] : copies) {
            const auto& [value, axis] = copy;
            if (trace.gradients.contains(value)) {
                moments[id].add(byPosition(trace.values.at(value), axis),
                                byPosition(trace.gradients.at(value), axis));
            }
        }
        stage.advance(batch.size());
    });
    ReaderCosts costs;
    while (!moments.empty()) {
        job.checkStop();
        const auto own = moments.extract(moments.begin());
        if (own.mapped().hasRows()) {
            costs.emplace(own.key(), own.mapped().cost());
        }
    }
    return costs;
}

} // namespace bitpress
