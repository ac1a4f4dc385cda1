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
    Statistics statistics;
    for (const std::string& value : valuesToObserve(model, folds, quantizableLayers(plan))) {
        statistics.values[value] = {};
    }
    for (const Weight& weight : model.weights) { // a layer's input may itself be a parameter
        if (statistics.values.contains(weight.value)) {
            addValues(statistics.values[weight.value], weight.tensor);
        }
    }
    const Interpreter::Watcher watch = [&](const std::string& value, const Tensor& tensor) {
        if (const auto observed = statistics.values.find(value);
            observed != statistics.values.end()) {
            addValues(observed->second, tensor);
        }
    };

    Interpreter interpreter(withFolds(model, folds, job));
    samples.forEachBatch(plan.recipe.batchSize, job, [&](const Batch& batch) {
        interpreter.runWatched(batch.inputs, job, watch);
        statistics.samples += batch.size;
        stage.advance(batch.size);
        if (onBatch) {
            onBatch(statistics);
        }
    });
    return statistics;
}

} // namespace bitpress
