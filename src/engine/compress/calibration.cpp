#include "engine/compress/calibration.h"

#include "engine/runtime/interpreter.h"

namespace bitpress {
namespace {

void addValues(Histogram& histogram, const Tensor& tensor)
{
    // Order does not matter, so any layout without gaps or repeats is read as it lies.
    const bool dense = std::cmp_equal(tensor.extent().size, tensor.byteSize());
    const Storage bytes = (dense ? tensor : tensor.clone()).extent();
    histogram.add({reinterpret_cast<const float*>(bytes.data), bytes.size / sizeof(float)});
}

} // namespace

Statistics observe(const Model& model, const Plan& plan, const Samples& samples, const Job& job,
                   const std::function<void(const Statistics&)>& onBatch)
{
    Stage stage(job, msg("Calibrating"), samples.size());
    const Folds folds = plan.recipe.foldBatchNorm ? findFolds(model) : Folds{};
    const std::set<std::string> layers = quantizableLayers(plan);
    Statistics statistics;
    for (const std::string& value : valuesToObserve(model, folds, layers)) {
        statistics.values[value] = {};
    }
    std::map<std::string, std::vector<const Layer*>> layersReading;
    for (const PlannedLayer& planned : plan.layers) {
        if (layers.contains(planned.layer.node) && planned.quantizable) {
            layersReading[planned.layer.input].push_back(&planned.layer);
        }
    }
    const Interpreter::Watcher watch = [&](const std::string& value, const Tensor& tensor) {
        const auto observed = statistics.values.find(value);
        if (observed == statistics.values.end()) {
            return;
        }
        addValues(observed->second, tensor);
        for (const Layer* layer : layersReading[value]) {
            statistics.inputMeans[layer->node].add(tensor,
                                                   model.graph.tensors.at(layer->weight).rank());
        }
    };
    for (const Weight& weight : model.weights) {
        watch(weight.value, weight.tensor); // a layer's input may itself be a parameter
    }

    Interpreter interpreter(withFolds(model, folds, job));
    samples.forEachBatch(plan.recipe.batchSize, job, [&](const Batch& batch) {
        interpreter.runWatched(batch.inputs, job, watch);
        statistics.samples += batch.size;
        stage.advance(batch.size);
        if (onBatch) {
            stage.aside([&] { onBatch(statistics); });
        }
    });
    return statistics;
}

} // namespace bitpress
