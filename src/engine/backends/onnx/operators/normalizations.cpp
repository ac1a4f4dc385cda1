// Batch, layer, group, instance and RMS normalization.

#include "engine/backends/onnx/builder.h"
#include "engine/runtime/training_mode.h"

#include <limits>

namespace bitpress::lowering {
namespace {

float epsilonOf(Builder& b, double fallback = 1e-5)
{
    return static_cast<float>(b.node().number("eps", fallback));
}

int64_t channelsOf(Builder& b)
{
    const std::optional<int64_t> channels = b.info("input").sizes.at(1).fixed();
    if (!channels) {
        throw NoLowering("a dynamic number of channels");
    }
    return *channels;
}

std::string filled(Builder& b, const Shape& shape, double value)
{
    const Tensor tensor(DType::Float64, shape);
    std::ranges::fill(tensor.values<double>(), value);
    return b.constant(tensor.as(b.resultInfo().dtype));
}

/// ONNX wants a scale and a shift even where the module has none.
std::string argumentOr(Builder& b, const char* argument, const Shape& shape, double value)
{
    return b.node().find(argument) != nullptr ? b.tensor(argument) : filled(b, shape, value);
}

struct Moments {
    std::string mean;
    std::string variance;
};

Moments momentsOf(Builder& b, const std::string& value, const Shape& axes, bool keepsAxes)
{
    const std::string centred =
        b.add("Sub", {value, b.add("ReduceMean", {value}, {{"axes", axes}})});
    const OnnxGraph::Attributes along{{"axes", axes}, {"keepdims", int64_t{keepsAxes}}};
    return {b.add("ReduceMean", {value}, along),
            b.add("ReduceMean", {b.add("Mul", {centred, centred})}, along)};
}

/// The native forms also give the mean and the inverse deviation.
Results withMoments(Builder& b, const std::string& result, const Moments& moments)
{
    const std::string epsilon = b.scalar(epsilonOf(b), b.resultInfo().dtype);
    const std::string deviation = b.add("Sqrt", {b.add("Add", {moments.variance, epsilon})});
    return std::vector{result, moments.mean, b.add("Reciprocal", {deviation})};
}

Results batchNorm(Builder& b)
{
    const bool isOwn = b.node().find("running_mean") == nullptr || isInTrainingMode(b.node());
    Shape axes = consecutive(1, b.info("input").rank() - 1);
    axes.at(0) = 0;
    const Moments moments = isOwn ? momentsOf(b, b.tensor("input"), axes, false)
                                  : Moments{b.tensor("running_mean"), b.tensor("running_var")};
    const Shape shape{channelsOf(b)};
    const std::string result =
        b.add("BatchNormalization",
              {b.tensor("input"), argumentOr(b, "weight", shape, 1),
               argumentOr(b, "bias", shape, 0), moments.mean, moments.variance},
              {{"epsilon", epsilonOf(b)}});
    const std::string unused = b.constant(Tensor(b.resultInfo().dtype, {0}));
    return isOwn ? withMoments(b, result, moments) : Results(std::vector{result, unused, unused});
}

std::vector<int64_t> normalizedAxes(Builder& b)
{
    std::vector<int64_t> axes;
    for (int64_t axis = -std::ssize(b.node().integers("normalized_shape")); axis < 0; ++axis) {
        axes.push_back(axis);
    }
    return axes;
}

std::string layerNorm(Builder& b)
{
    const Shape shape = b.node().integers("normalized_shape");
    if (b.opset() < 17) { // decomposed as ONNX Runtime's fusion expects
        const OnnxGraph::Attributes axes{{"axes", normalizedAxes(b)}};
        const DType dtype = b.resultInfo().dtype;
        const std::string centred =
            b.add("Sub", {b.tensor("input"), b.add("ReduceMean", {b.tensor("input")}, axes)});
        const std::string variance =
            b.add("ReduceMean", {b.add("Pow", {centred, b.scalar(2, dtype)})}, axes);
        const std::string deviation =
            b.add("Sqrt", {b.add("Add", {variance, b.scalar(epsilonOf(b), dtype)})});
        const std::string scaled =
            b.add("Mul", {b.add("Div", {centred, deviation}), argumentOr(b, "weight", shape, 1)});
        return b.add("Add", {scaled, argumentOr(b, "bias", shape, 0)});
    }
    return b.add(
        "LayerNormalization",
        {b.tensor("input"), argumentOr(b, "weight", shape, 1), argumentOr(b, "bias", shape, 0)},
        {{"axis", -std::ssize(shape)}, {"epsilon", epsilonOf(b)}});
}

Results nativeLayerNorm(Builder& b)
{
    return withMoments(b, layerNorm(b), momentsOf(b, b.tensor("input"), normalizedAxes(b), true));
}

Results normalizeGroups(Builder& b, int64_t groups)
{
    const std::string input = b.tensor("input");
    const std::string grouped = b.add("Reshape", {input, b.integers({0, groups, -1})});
    const std::string normalized =
        b.add("InstanceNormalization", {grouped, filled(b, {groups}, 1), filled(b, {groups}, 0)},
              {{"epsilon", epsilonOf(b)}});
    std::string result = b.add("Reshape", {normalized, b.add("Shape", {input})});
    std::vector<int64_t> perChannel(b.info("input").rank() - 1, 1);
    perChannel[0] = -1;
    for (const auto& [argument, type] : {std::pair("weight", "Mul"), std::pair("bias", "Add")}) {
        if (b.node().find(argument) != nullptr) {
            result = b.add(
                type, {result, b.add("Reshape", {b.tensor(argument), b.integers(perChannel)})});
        }
    }
    return withMoments(b, result, momentsOf(b, grouped, {2}, false));
}

Results groupNorm(Builder& b)
{
    return normalizeGroups(b, b.node().integer("num_groups", b.node().integer("group", 1)));
}

Results instanceNorm(Builder& b)
{
    return b.node().integer("use_input_stats", 1) != 0 ? normalizeGroups(b, channelsOf(b))
                                                       : batchNorm(b);
}

Results rmsNorm(Builder& b)
{
    const std::string x = b.tensor("input");
    const std::string meanSquare =
        b.add("ReduceMean", {b.add("Mul", {x, x})}, {{"axes", normalizedAxes(b)}});
    const std::string epsilon =
        b.scalar(epsilonOf(b, std::numeric_limits<float>::epsilon()), b.resultInfo().dtype);
    const std::string result =
        b.add("Div", {x, b.add("Sqrt", {b.add("Add", {meanSquare, epsilon})})});
    return b.node().find("weight") == nullptr ? result : b.add("Mul", {result, b.tensor("weight")});
}

} // namespace

Lowerings normalizations()
{
    return {
        {"aten.batch_norm", batchNorm},
        {"aten.native_batch_norm", batchNorm},
        {"aten._native_batch_norm_legit_no_training", batchNorm},
        {"aten._native_batch_norm_legit", batchNorm},
        {"aten.layer_norm", layerNorm},
        {"aten.native_layer_norm", nativeLayerNorm},
        {"aten.group_norm", groupNorm},
        {"aten.native_group_norm", groupNorm},
        {"aten.instance_norm", instanceNorm},
        {"aten.rms_norm", rmsNorm},
    };
}

} // namespace bitpress::lowering
