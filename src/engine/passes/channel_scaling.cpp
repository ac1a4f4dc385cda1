#include "engine/passes/channel_scaling.h"

#include "engine/graph/emitter.h"
#include "engine/runtime/aten.h"

#include <algorithm>

namespace bitpress {

Tensor withInputChannelsScaled(const Tensor& weight, const std::vector<float>& factors)
{
    const int64_t inputsInGroup = weight.shape()[1];
    const int64_t groups = std::ssize(factors) / inputsInGroup;
    const at::Tensor weights =
        toAten(weight).reshape({groups, weight.shape()[0] / groups, inputsInGroup, -1});
    return fromAten(weights.mul(toAten(Tensor::of(factors)).view({weights.size(0), 1, -1, 1}))
                        .contiguous()
                        .view(weight.shape()));
}

std::string addInputDivision(Model& model, const Node& layer, std::vector<float> divisors)
{
    std::ranges::transform(divisors, divisors.begin(), [](float divisor) { return 1 / divisor; });
    const std::string owner = parentPath(model.findWeight(layer.valueOf("weight"))->name);
    const std::string factors =
        model.addWeight(childPath(owner, "smoothing"), Weight::Kind::Buffer, Tensor::of(divisors));
    return Emitter(model.graph, layer.moduleStack)
        .apply("aten.mul.Tensor", layer.valueOf("input"), {{"other", Argument::tensor(factors)}});
}

Tensor withRowsDivided(const Tensor& weight, const std::vector<float>& divisors)
{
    Shape perRow(weight.rank(), 1);
    perRow[0] = -1;
    return fromAten(toAten(weight).div(toAten(Tensor::of(divisors)).view(perRow)));
}

} // namespace bitpress
