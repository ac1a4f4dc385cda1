#include "engine/importers/onnx/probing.h"

#include "engine/core/deadline.h"
#include "engine/formats/onnx_file.h"
#include "engine/runtime/onnx_parts.h"

#include <algorithm>

namespace bitpress::importing {
namespace {

constexpr double mostProbeElements = 1 << 24;
/// A loop may never end on made-up inputs.
constexpr std::chrono::seconds longestProbe{2};

/// The value's shape with each free axis at its hint, or else at 1.
Shape probeShapeOf(const Value& value, bool isTypical)
{
    Shape shape;
    for (const Size& size : value.shape()) {
        shape.push_back(size.fixed().value_or(isTypical ? std::max<int64_t>(size.hint(), 1) : 1));
    }
    return shape;
}

/// Empty if the part cannot be run on such inputs.
std::vector<Tensor> probeOutputs(const Part& part, bool isTypical, const Job& job)
{
    std::vector<Tensor> inputs;
    for (const Ref& input : part.inputs) {
        const Shape shape = probeShapeOf(*input, isTypical);
        double count = 1;
        std::ranges::for_each(shape, [&](int64_t length) { count *= static_cast<double>(length); });
        if (!input->constant &&
            (count > mostProbeElements ||
             std::ranges::any_of(shape, [](int64_t length) { return length < 0; }))) {
            return {};
        }
        Shape values(input->constant ? 0 : countOf(shape), 1);
        std::ranges::transform(input->numbers.value_or(Numbers()), values.begin(),
                               [](auto& number) { return number.size.hint(); });
        inputs.push_back(input->constant
                             ? *input->constant
                             : Tensor::of(values, shape).as(carrierOfOnnx(input->type)));
    }
    std::vector<Tensor> outputs =
        evaluateOnnx(part.model, inputs, Deadline(longestProbe, job).job());
    job.checkStop();
    return outputs;
}

/// The sizes of an input that had the result's shape in both probes; else new free ones.
Sizes sizesLike(const Shape& typical, const std::optional<Shape>& least, const Part& part,
                GraphBuilder& builder, bool dependsOnData)
{
    for (const Ref& input : part.inputs) {
        if (!input->constant && probeShapeOf(*input, true) == typical &&
            probeShapeOf(*input, false) == least) {
            return input->shape();
        }
    }
    Sizes sizes;
    for (const int64_t length : typical) {
        sizes.push_back(builder.freeSize(length, dependsOnData));
    }
    for (const Ref& input : part.inputs) { // the batch
        if (!sizes.empty() && least && least->front() == 1 && input->rank() > 0 &&
            !input->size(0).fixed() && input->size(0).hint() == typical[0] && typical[0] > 1) {
            sizes[0] = input->size(0);
        }
    }
    return sizes;
}

} // namespace

void probeRanks(const KeptNode& kept, const onnx::ModelProto& header, const Refs& results,
                GraphBuilder& builder, const Job& job)
{
    std::vector<bool> wanted;
    Refs open;
    for (const Ref& result : results) {
        wanted.push_back(!result->sizes && dtypeOfOnnx(result->type) &&
                         !kept.node.output(static_cast<int>(wanted.size())).empty());
        if (wanted.back()) {
            open.push_back(result);
        }
    }
    if (open.empty()) {
        return;
    }
    Part part = Part::of(kept, header, false);
    part.give(kept.node, wanted);
    const std::vector<Tensor> typical = probeOutputs(part, true, job);
    const std::vector<Tensor> least = typical.empty() ? typical : probeOutputs(part, false, job);
    for (size_t i = 0; i < typical.size(); ++i) {
        if (least.empty() ||
            least[i].rank() == typical[i].rank()) { // not so after a Squeeze of all
            open[i]->sizes = sizesLike(
                typical[i].shape(), least.empty() ? std::nullopt : std::optional(least[i].shape()),
                part, builder, sizesDependOnData(kept.node, kept.reads));
        }
    }
}

} // namespace bitpress::importing
