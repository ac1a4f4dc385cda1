#include "engine/importers/onnx/free_axes.h"

#include "engine/core/deadline.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/formats/onnx_file.h"
#include "engine/runtime/onnx_session.h"

#include <algorithm>

namespace bitpress::importing {
namespace {

using Dimension = onnx::TensorShapeProto::Dimension;

constexpr std::chrono::seconds longestTrial{10};
constexpr double mostTrialElements = 1 << 24;
/// Added to an image's side or a text's length, so that a stride still divides it.
constexpr int64_t longerBy = 32;

/// Whether the file runs on ones, with every free axis at its usual length but for `longer`.
bool runsWith(OnnxSession& session, const onnx::GraphProto& graph, const Dimension* longer,
              const Job& job)
{
    std::map<std::string, int64_t> named;
    std::vector<Tensor> inputs;
    for (const onnx::ValueInfoProto& input : graph.input()) {
        const onnx::TypeProto::Tensor& type = input.type().tensor_type();
        Shape shape;
        double count = 1;
        for (const Dimension& axis : type.shape().dim()) {
            int64_t length = usualLength(type, static_cast<int>(shape.size()));
            length = namesLength(axis) ? named.try_emplace(axis.dim_param(), length).first->second
                                       : length;
            length += &axis != longer ? 0 : (shape.empty() ? 1 : longerBy);
            shape.push_back(axis.has_dim_value() && axis.dim_value() >= 0 ? axis.dim_value()
                                                                          : length);
            count *= static_cast<double>(std::max<int64_t>(shape.back(), 1));
        }
        if (count > mostTrialElements) {
            return false;
        }
        inputs.push_back(Tensor::of(std::vector<float>(countOf(shape), 1), shape)
                             .as(carrierOfOnnx(type.elem_type())));
    }
    try {
        session.run(inputs, Deadline(longestTrial, job).job());
        return true;
    } catch (const Error&) {
        job.checkStop();
        return false;
    }
}

} // namespace

int64_t usualLength(const onnx::TypeProto::Tensor& type, int axis)
{
    constexpr int64_t batch = 2;
    constexpr int64_t colours = 3;
    constexpr int64_t pixels = 224;
    constexpr int64_t audioValues = 16000;
    constexpr int64_t steps = 32;
    const int rank = type.shape().dim_size();
    const std::string name = toLower(type.shape().dim(axis).dim_param());
    if (axis == 0) {
        return batch;
    }
    if (rank == 4) {
        const bool endsInColours =
            type.shape().dim(3).dim_value() > 0 && type.shape().dim(3).dim_value() <= 4;
        return (axis == 1 && !endsInColours) || name.find("channel") != std::string::npos ? colours
                                                                                          : pixels;
    }
    return rank == 2 && isFloating(carrierOfOnnx(type.elem_type())) ? audioValues : steps;
}

bool namesLength(const Dimension& axis)
{
    const std::string name = toLower(axis.dim_param());
    return !name.empty() && name != "?" && name != "none" && name != "-1" && name != "unk" &&
           name != "dynamic";
}

void unnameIndependentAxes(onnx::ModelProto& header, const fs::path& file, const Job& job)
{
    std::set<std::string> names;
    std::vector<Dimension*> repeats;
    for (onnx::ValueInfoProto& input : *header.mutable_graph()->mutable_input()) {
        for (int axis = 0; axis < input.type().tensor_type().shape().dim_size(); ++axis) {
            Dimension* own =
                input.mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim(axis);
            if (namesLength(*own) && !names.insert(own->dim_param()).second) {
                repeats.push_back(own);
            }
        }
    }
    if (repeats.empty()) {
        return;
    }
    OnnxSession session(file, {}, OnnxSession::Optimization::Least);
    std::erase_if(repeats, [&](const Dimension* axis) {
        return !runsWith(session, header.graph(), axis, job);
    });
    std::ranges::for_each(repeats, &Dimension::Clear);
}

} // namespace bitpress::importing
