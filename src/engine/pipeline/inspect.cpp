#include "engine/pipeline/inspect.h"

#include "engine/calibration/statistics.h"
#include "engine/core/error.h"
#include "engine/formats/pt2/archive.h"
#include "engine/pipeline/bundles.h"
#include "engine/plan/plan.h"
#include "engine/quantization/int8.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/onnx_session.h"

namespace bitpress {
namespace {

constexpr int histogramBins = 96;

void describeModel(const Model& model, Contents& contents, const Job& job)
{
    for (const Weight& weight : model.weights) {
        contents.tensors.push_back(
            {weight.name, nameOf(weight.tensor.dtype()), weight.tensor.shape()});
    }
    try {
        contents.signature = signatureOf(model);
    } catch (const Error& error) {
        job.warn(error.cause());
    }
}

void listTensors(const std::vector<StoredTensor>& tensors, Contents& contents)
{
    for (const StoredTensor& tensor : tensors) {
        contents.tensors.push_back({tensor.name, tensor.type, tensor.shape});
    }
}

void describeBundle(const Bundle& bundle, bool trustCode, Contents& contents, const Job& job)
{
    const fs::path file = bundle.artifact();
    contents.sizeBytes = sizeOfArtifact(file);
    contents.task = bundle.card.value_or(ModelCard{}).task;
    if (identifyCheckpoint(file) == CheckpointKind::Onnx) {
        listTensors(readWeights(file, job).tensors, contents);
    } else if (const std::optional<Model> model = bundle.backend->readGraph(file, job)) {
        describeModel(*model, contents, job);
        contents.tree = ModuleTree(*model);
    }
    if (bundle.report) {
        contents.tree = bundle.report->modules;
    }
    if (!contents.signature) {
        contents.signature = deployBundle(bundle, trustCode, job).signature;
    }
    contents.signature->rename(bundle.manifest.inputKeys, bundle.manifest.outputKeys);
}

void describeWeights(const Source& source, const std::string& wanted, Contents& contents,
                     const Job& job)
{
    const StoredWeights& weights = *(contents.weights = openWeights(source, job));
    const bool isOnnx = source.kind == CheckpointKind::Onnx;
    contents.weightSet = weights.sets.empty() || isOnnx
                             ? WeightSet{.tensors = weights.file.tensors}
                             : chooseWeightSet(weights.file, wanted, job);
    contents.kind =
        source.kind == CheckpointKind::TrainingRun ? contents.kind : describe(kindOf(weights.file));
    contents.sizeBytes = weights.fileBytes();
    contents.tree = treeOf(contents.weightSet.tensors, false);
    listTensors(contents.weightSet.tensors, contents);
    if (isOnnx) {
        contents.signature = OnnxSession(source.location).signature();
    }
}

std::optional<ActivationView> viewActivation(const std::string& value, bool quantized,
                                             const Plan& plan, const Statistics* statistics,
                                             const std::set<std::string>& balancedValues)
{
    if (statistics == nullptr || !statistics->values.contains(value)) {
        return std::nullopt;
    }
    const Histogram& histogram = statistics->values.at(value);
    ActivationView view{histogram.evenBins(histogramBins)};
    view.balanced = quantized && balancedValues.contains(value);
    if (quantized && !view.balanced) {
        const ActivationScale scale = ActivationScale::covering(chooseRange(
            statistics->values.at(plan.placement.rangeSource(value)), plan.recipe.observer));
        view.kept = scale.range();
        for (const Histogram::Bin& bin : histogram.bins()) {
            // Values within half a scale step of the range are rounded, not clipped.
            const double beyond =
                std::max(view.kept->low - bin.centre(), bin.centre() - view.kept->high);
            view.clippedShare +=
                beyond > scale.scale / 2 ? bin.count / static_cast<double>(histogram.count()) : 0;
        }
    }
    return view;
}

} // namespace

Contents inspect(const std::string& text, const OpenOptions& options, const Job& job)
{
    const Source source = locateSource(text, job);
    Contents contents{source.text,
                      source.kind ? describe(*source.kind, source.integration) : msg("Factory")};
    if (source.kind == CheckpointKind::Bundle) {
        describeBundle(openBundle(source.location), options.trustCode, contents, job);
    } else if (opensAsWeights(source) && !asksForModel(source, options)) {
        describeWeights(source, options.weights, contents, job);
    } else {
        const Checkpoint checkpoint = openCheckpoint(source, options, job);
        contents.sizeBytes = static_cast<int64_t>(checkpoint.stamp.size);
        contents.tree = ModuleTree(checkpoint.model);
        contents.task = checkpoint.card.task;
        describeModel(checkpoint.model, contents, job);
        if (checkpoint.isOnnx()) { // as the file stores them
            contents.sizeBytes = sizeOfArtifact(checkpoint.graphFile);
            contents.tensors.clear();
            listTensors(readWeights(checkpoint.graphFile, job).tensors, contents);
        }
    }
    return contents;
}

LayerView viewLayer(const SourceModel& sourceModel, const Plan& plan, const PlannedLayer& planned,
                    const Statistics* statistics, const std::set<std::string>& balancedValues)
{
    sourceModel.checkpoint.requireUnchanged();
    const Layer& layer = planned.layer;
    LayerView view;
    if (const Weight* weight = sourceModel.normalized.findWeight(layer.weight);
        weight != nullptr && isFloating(weight->tensor.dtype())) {
        const Tensor values = weight->tensor.as(DType::Float32);
        Histogram histogram;
        histogram.add(values.values<float>());
        view.weightShape = values.shape();
        view.weights = histogram.evenBins(histogramBins);
    }
    const bool quantized = planned.scheme == Scheme::Int8Static;
    view.input = viewActivation(layer.input, quantized, plan, statistics, balancedValues);
    if (quantized) {
        const std::string& result = plan.placement.finalResults.at(layer.node);
        view.output = viewActivation(result, plan.placement.integerResults.contains(result), plan,
                                     statistics, balancedValues);
    }
    return view;
}

} // namespace bitpress
