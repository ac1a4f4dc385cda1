#include "engine/pipeline/inspect.h"

#include "engine/compress/convert.h"
#include "engine/core/error.h"
#include "engine/formats/pt2/archive.h"
#include "engine/pipeline/bundles.h"
#include "engine/runtime/onnx_session.h"

namespace bitpress {
namespace {

constexpr int histogramBins = 96;

void describeModel(const Model& model, Contents& contents, const Job& job)
{
    for (const Weight& weight : model.weights) {
        contents.tensors.push_back({weight.name, weight.tensor.dtype(), weight.tensor.shape()});
    }
    try {
        contents.signature = signatureOf(model);
    } catch (const Error& error) {
        job.warn(error.cause());
    }
}

std::optional<ActivationView> viewActivation(const std::string& value, bool quantized,
                                             const Plan& plan, const Statistics* statistics)
{
    if (statistics == nullptr || !statistics->values.contains(value)) {
        return std::nullopt;
    }
    const Histogram& histogram = statistics->values.at(value);
    ActivationView view{histogram.evenBins(histogramBins)};
    if (quantized) {
        const ActivationScale scale = scaleOf(value, plan, *statistics);
        view.kept = scale.range();
        for (const Histogram::Bin& bin : histogram.bins()) {
            // Up to half a step beyond the ends is only rounding.
            const double beyond =
                std::max(view.kept->low - bin.centre(), bin.centre() - view.kept->high);
            view.clippedShare +=
                beyond > scale.scale / 2 ? bin.count / static_cast<double>(histogram.count()) : 0;
        }
    }
    return view;
}

} // namespace

Contents inspect(const std::string& source, const Job& job)
{
    Contents contents;
    fs::path file;
    if (isBundle(source)) {
        const Bundle bundle = openBundle(source);
        file = bundle.artifact();
        contents.name = bundle.folder.string();
        contents.tree = bundle.report.modules;
        if (bundle.manifest.format == ArtifactFormat::Onnx) {
            contents.tensors = summarizeOnnx(file).tensors;
            contents.signature = OnnxSession(file).signature();
        } else {
            describeModel(readPt2(file, job).model, contents, job);
        }
    } else {
        const Checkpoint checkpoint = openCheckpoint(source, job);
        file = checkpoint.graphFile;
        contents.name = checkpoint.source;
        contents.tree = ModuleTree(checkpoint.model);
        describeModel(checkpoint.model, contents, job);
    }
    contents.sizeBytes = static_cast<int64_t>(fs::file_size(file));
    return contents;
}

LayerView viewLayer(const Subject& subject, const Plan& plan, const PlannedLayer& planned,
                    const Statistics* statistics)
{
    subject.checkpoint.requireUnchanged();
    const Layer& layer = planned.layer;
    LayerView view;
    if (const Weight* weight = subject.normalized.findWeight(layer.weight);
        weight != nullptr && isFloating(weight->tensor.dtype())) {
        const Tensor values = weight->tensor.as(DType::Float32);
        Histogram histogram;
        histogram.add(values.values<float>());
        view.weightShape = values.shape();
        view.weights = histogram.evenBins(histogramBins);
    }
    const bool quantized = planned.treatment == Treatment::Quantized;
    view.input = viewActivation(layer.input, quantized, plan, statistics);
    if (quantized) {
        const std::string& result = plan.placement.finalResults.at(layer.node);
        view.output = viewActivation(result, plan.placement.integerResults.contains(result), plan,
                                     statistics);
    }
    return view;
}

} // namespace bitpress
