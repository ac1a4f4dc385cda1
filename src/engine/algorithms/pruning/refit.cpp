#include "engine/algorithms/pruning/refit.h"

#include "engine/graph/layers.h"
#include "engine/passes/channel_chain.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/linalg_cholesky.h>

namespace bitpress {
namespace {

/// The stored vector that can take up a shift of the layer's outputs, and the sign that it has.
std::pair<std::string, double> interceptOf(const Node& layer, const Model& model,
                                           const DataFlow& flow)
{
    const Node* next = flow.soleReader(layer.result());
    if (isPrivateWeight(model, flow, layer.valueOf("bias"))) {
        return {layer.valueOf("bias"), 1};
    }
    const bool isNormed = next != nullptr && layerKindOf(*next) == LayerKind::BatchNorm &&
                          isPrivateWeight(model, flow, next->valueOf("running_mean"));
    return {isNormed ? next->valueOf("running_mean") : "", -1};
}

} // namespace

Model withChannelsRefitted(const Model& whole, const ChannelGroups& found,
                           const std::vector<int64_t>& copies, const Samples& samples,
                           const LayerStream::Extent& extent, const Job& job)
{
    Model model = withChannels(whole, found, copies);
    const DataFlow flow(whole.graph);
    const auto stored = [](const Model& owner, const std::string& value) {
        return toAten(owner.findWeight(value)->tensor);
    };
    std::vector<const Node*> layers;
    for (const Node& node : whole.graph.nodes) {
        const std::string weight = node.valueOf("weight");
        if (isMultiplying(layerKindOf(node)) && isPrivateWeight(whole, flow, weight) &&
            stored(model, weight).size(1) < stored(whole, weight).size(1)) {
            layers.push_back(&node);
            // Copied, since the running stream must see each refit, which is therefore in place.
            if (const std::string intercept = interceptOf(node, whole, flow).first;
                !intercept.empty()) {
                replaceWeight(model, intercept, model.findWeight(intercept)->tensor.clone());
            }
        }
    }
    const Job quiet = job.withoutNotices(); // the streams' notes are about repairs
    LayerStream before(whole, samples, extent, quiet);
    LayerStream after(model, samples, extent, quiet);
    Stage stage(job, msg("Refitting the layers"), std::ssize(layers), 0, Progress::Unit::Steps);
    for (const Node* layer : layers) {
        const std::string name = layer->valueOf("weight");
        const at::Tensor weight = stored(model, name).flatten(1);
        const at::Tensor original =
            stored(whole, name)
                .flatten(1)
                .index_select(0, toAten(Tensor::of(found.indicesOf(name, 0, copies))));
        const auto [intercept, sign] = interceptOf(*layer, whole, flow);
        const int64_t width = weight.size(1);
        LayerMoments moments(1, width + weight.size(0), !intercept.empty());
        const auto add = [&](const Tensor& own, const Tensor& wanted) {
            const at::Tensor errors =
                toAten(wanted).matmul(original.t()).sub_(toAten(own).matmul(weight.t()));
            moments.add(fromAten(at::cat({toAten(own), errors}, 2)));
        };
        after.gatherWith(before, *layer, add, job);
        if (const std::optional<Tensor> both = moments.hessian(width)) {
            const at::Tensor ofInputs = toAten(*both)[0].narrow(0, 0, width);
            const at::Tensor change = ofInputs.slice(1, width).cholesky_solve(
                at::linalg_cholesky(ofInputs.narrow(1, 0, width)));
            weight.add_(change.t());
            if (!intercept.empty()) {
                const at::Tensor means = toAten(moments.means()).flatten();
                stored(model, intercept)
                    .add_(means.slice(0, width).sub(means.narrow(0, 0, width).matmul(change)),
                          sign);
            }
        }
        stage.advance(1);
    }
    return model;
}

} // namespace bitpress
