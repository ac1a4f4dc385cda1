#include "engine/calibration/statistics.h"

#include "engine/plan/pruning.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/interpreter.h"

#include <algorithm>

namespace bitpress {
namespace {

void addValues(Histogram& histogram, const Tensor& tensor)
{
    // A histogram ignores order, so a dense tensor is read in memory order, whatever its strides.
    const bool dense = std::cmp_equal(tensor.extent().size, tensor.byteSize());
    const Storage bytes = (dense ? tensor : tensor.clone()).extent();
    const std::span values(reinterpret_cast<const float*>(bytes.data), bytes.size / sizeof(float));
    constexpr size_t fewestValuesInPart = 1 << 16;
    std::vector<Histogram> parts(
        std::clamp<size_t>(values.size() / fewestValuesInPart, 1, threadCount()));
    forEachInParallel(std::ssize(parts), [&](size_t part) {
        const size_t first = values.size() * part / parts.size();
        parts[part].add(values.subspan(first, (values.size() * (part + 1) / parts.size()) - first));
    });
    for (const Histogram& part : parts) {
        histogram.add(part);
    }
}

/// Whether a value has a row for each token: [batch, length, …], or both flattened into one axis.
bool runsAlongTokens(const Tensor& tensor, const TensorInfo& info, const Batch& batch,
                     const Axis& tokens)
{
    const int64_t length = batch.groundTruth.length();
    if (tensor.rank() == 2) {
        return tensor.shape()[0] == batch.paddedSize * length;
    }
    return tensor.rank() > 2 && tensor.shape()[0] == batch.paddedSize &&
           tensor.shape()[1] == length && (tokens.isFixed() || !info.sizes[1].fixed());
}

/// Returns [real tokens, …].
Tensor withoutPaddingTokens(const Tensor& tensor, const Batch& batch)
{
    Shape shape(tensor.shape().begin() + (tensor.rank() == 2 ? 0 : 1), tensor.shape().end());
    shape[0] = batch.paddedSize * batch.groundTruth.length();
    const Tensor rows = tensor.reshaped(shape);
    std::vector<Tensor> kept{rows.rows(0, 0)};
    for (int64_t token = 0; token < std::ssize(batch.groundTruth.realTokens); ++token) {
        if (batch.groundTruth.realTokens[token]) {
            kept.push_back(rows.rows(token, 1));
        }
    }
    return Tensor::concatenate(kept);
}

} // namespace

Range Statistics::rangeOf(const std::string& value, const Observer& observer) const
{
    const bool isKnown = observer.method == Observer::Method::Output && outputRanges &&
                         outputRanges->contains(value);
    return isKnown ? outputRanges->at(value) : chooseRange(values.at(value), observer);
}

Model Statistics::pruned(const Model& model, const Plan& plan, const Job& job) const
{
    return plan.prunesByImportance() && prunedModel ? *prunedModel
                                                    : bitpress::pruned(model, plan, job);
}

Statistics observe(const Model& model, const Plan& plan, const Samples& samples, const Job& job,
                   const std::function<void(const Statistics&)>& onBatch,
                   std::shared_ptr<const Model> prunedModel)
{
    Stage stage(job, msg("Calibrating"), samples.size());
    const Folds& folds = plan.foldable;
    const std::set<std::string> layers = quantizableLayers(plan);
    Statistics statistics{.prunedModel = std::move(prunedModel)};
    for (const std::string& value : valuesToObserve(model, folds, layers)) {
        statistics.values[value] = {};
    }
    std::map<std::string, std::vector<const Layer*>> layersReading;
    for (const PlannedLayer& planned : plan.layers) {
        if (layers.contains(planned.layer.node) && planned.quantizable) {
            layersReading[planned.layer.input].push_back(&planned.layer);
        }
    }
    std::map<std::string, std::set<int64_t>> trailingAxes;
    for (const auto& [value, histogram] : statistics.values) {
        // Skip rank 3, where the channels may be on the second axis or the last.
        const TensorInfo& info = model.graph.tensors.at(value);
        if (info.rank() > 1 && info.rank() != 3 && info.sizes[1].fixed() &&
            !layersReading.contains(value)) {
            trailingAxes[value].insert(info.rank() - 2);
        }
    }
    for (const auto& [value, readers] : layersReading) {
        for (const Layer* layer : readers) {
            trailingAxes[value].insert(model.graph.tensors.at(layer->weight).rank() - 2);
        }
    }
    const Signature& signature = samples.inputSpec().signature;
    const Batch* padded = nullptr; // the running batch, if it has padding tokens
    const Interpreter::Watcher watch = [&](const std::string& value, const Tensor& whole) {
        const auto observed = statistics.values.find(value);
        if (observed == statistics.values.end()) {
            return;
        }
        // A 1-D convolution's input has its channels, not its tokens, on the second axis.
        const bool masks = padded != nullptr &&
                           runsAlongTokens(whole, model.graph.tensors.at(value), *padded,
                                           signature.inputs[*signature.maskInput()].axes[1]) &&
                           std::ranges::all_of(layersReading[value], [](const Layer* layer) {
                               return layer->kind == LayerKind::Linear;
                           });
        const Tensor tensor = masks ? withoutPaddingTokens(whole, *padded) : whole;
        addValues(observed->second, tensor);
        for (const int64_t trailing : trailingAxes[value]) {
            // Dropping tokens merges the first two axes, so only channels on the last survive it.
            statistics.channels[{value, trailing}].add(trailing == 0 ? tensor : whole, trailing);
        }
    };
    for (const Weight& weight : model.weights) {
        watch(weight.value, weight.tensor); // a layer's input may itself be a parameter
    }

    Interpreter interpreter(withFolds(statistics.pruned(model, plan, job), folds, job),
                            Kernels::Fastest);
    samples.forEachBatch(plan.recipe.batchSize, job, [&](const Batch& batch) {
        padded = std::ranges::count(batch.groundTruth.realTokens, false) > 0 ? &batch : nullptr;
        interpreter.runWatched(batch.inputs, job, watch);
        statistics.samples += batch.size();
        if (statistics.samples * 2 <= samples.size() || statistics.earlierSamples == 0) {
            statistics.earlierSamples = statistics.samples;
            statistics.earlierValues = statistics.values;
            for (auto& [key, channels] : statistics.channels) {
                channels.mark();
            }
        }
        stage.advance(batch.size());
        if (onBatch) {
            stage.runUntimed([&] { onBatch(statistics); });
        }
    });
    return statistics;
}

} // namespace bitpress
