#include "engine/algorithms/scale_search/scale_search.h"

#include "engine/calibration/layer_stream.h"
#include "engine/conversion/prepared.h"
#include "engine/conversion/rounding.h"
#include "engine/conversion/weight_grid.h"
#include "engine/graph/qdq.h"
#include "engine/passes/channel_chain.h"
#include "engine/passes/channel_scaling.h"
#include "engine/runtime/aten.h"

namespace bitpress {
namespace {

/// Of a column's pivot over its weights' energy. 1/4 would be best if all groups had the same mix.
constexpr std::array scalePowers{0.1, 0.175, 0.25};
constexpr double mostScaleRatio = 16;
/// The error must fall to this share.
constexpr double leastScaleGain = 0.99;
constexpr int64_t rowsToTry = 128;
constexpr int64_t widestScaledInput = 16384;

/// A value whose channels can be scaled at no cost.
struct Scalable {
    std::vector<const Node*> readers;
    /// The stored weights whose first axis takes the inverse scales.
    std::vector<std::string> writers;
};

/// The weights of a norm, of a linear layer, or of one whose result is multiplied by a gate.
std::vector<std::string> writersOf(const std::string& value, const Model& model,
                                   const DataFlow& flow)
{
    const Node* node = flow.producer(value);
    if (node == nullptr) {
        return {};
    }
    if (layerKindOf(*node) == LayerKind::Linear || node->op() == "aten.layer_norm" ||
        node->op() == "aten.rms_norm") {
        std::vector<std::string> own{node->valueOf("weight"), node->valueOf("bias")};
        own.resize(own[1].empty() ? 1 : 2);
        return own;
    }
    const auto& tensors = model.graph.tensors;
    for (const char* name : {"self", "other"}) {
        const std::string operand = node->valueOf(name);
        if ((node->target != "aten.mul.Tensor" && node->op() != "aten.relu") ||
            flow.soleReader(operand) != node || !tensors.contains(operand) ||
            tensors.at(operand).rank() == 0 ||
            !tensors.at(operand).sizes.back().sameAs(tensors.at(value).sizes.back())) {
            continue;
        }
        if (model.findWeight(operand) != nullptr && tensors.at(operand).rank() == 1) {
            return {operand};
        }
        if (std::vector<std::string> further = writersOf(operand, model, flow); !further.empty()) {
            return further;
        }
    }
    return {};
}

/// By value, in graph order. A norm that lies beside the targets goes with the layers that read it.
std::vector<std::pair<std::string, Scalable>>
scalableInputs(const Model& model, const std::vector<Target>& targets = {Target()})
{
    const DataFlow flow(model.graph);
    const auto isOwn = [&](const std::string& value) {
        const Weight* weight = model.findWeight(value);
        if (!isPrivateWeight(model, flow, value) || weight->tensor.dtype() != DType::Float32) {
            return false;
        }
        const Node& user = *flow.soleReader(value);
        return layerKindOf(user) == LayerKind::Other
                   ? !isExcluded(targets, user.modulePath(), weight->name)
                   : findTarget(targets, user.modulePath(), weight->name) != nullptr;
    };
    std::vector<std::pair<std::string, Scalable>> found;
    for (const Node& node : model.graph.nodes) {
        const std::string value = node.result();
        const Scalable own{flow.readers(value), writersOf(value, model, flow)};
        const auto takesScales = [&](const Node* reader) {
            return layerKindOf(*reader) == LayerKind::Linear && reader->valueOf("input") == value &&
                   isOwn(reader->valueOf("weight"));
        };
        const auto hasChannelsFirst = [&](const std::string& writer) {
            const std::optional<int64_t> width = model.graph.tensors.at(value).sizes.back().fixed();
            return isOwn(writer) && model.findWeight(writer)->tensor.shape().at(0) == width &&
                   width <= widestScaledInput;
        };
        if (!own.readers.empty() && !own.writers.empty() && !flow.isOutput(value) &&
            std::ranges::all_of(own.readers, takesScales) &&
            std::ranges::all_of(own.writers, hasChannelsFirst)) {
            found.emplace_back(value, own);
        }
    }
    return found;
}

/// The rounding error that is left after GPTQ, if the columns are multiplied by `scales`.
double errorWith(const at::Tensor& weight, const at::Tensor& pivots, const at::Tensor& scales,
                 const WeightGrid& grid)
{
    const at::Tensor scaled = weight.mul(scales).contiguous();
    const at::Tensor importance = pivots.div(scales.square());
    const QuantizedWeight rounded = grid.nearest(fromAten(scaled));
    const int64_t width = weight.size(1);
    const at::Tensor steps =
        toAten(grid.codesOf(rounded, width)).sub(toAten(grid.offsetsOf(rounded, width)));
    const at::Tensor errors = scaled.addcmul(steps, toAten(grid.scalesOf(rounded, width)), -1);
    return errors.square().sum(0).dot(importance).item().toDouble();
}

/// Empty if none helps. Each reader's error counts relative to its own without scales.
std::vector<float> bestScales(const std::vector<at::Tensor>& weights, const at::Tensor& pivots,
                              const WeightGrid& grid)
{
    const at::Tensor ones = pivots.new_ones(pivots.sizes());
    at::Tensor energies = pivots.new_zeros(pivots.sizes());
    std::vector<std::pair<at::Tensor, double>> samples;
    for (const at::Tensor& weight : weights) {
        const at::Tensor own = weight.square().mean(0);
        energies = energies.add(own.div(own.mean().clamp_min(1e-30)));
        const at::Tensor some =
            weight.slice(0, 0, weight.size(0), (weight.size(0) / rowsToTry) + 1);
        samples.emplace_back(some, errorWith(some, pivots, ones, grid));
    }
    std::vector<float> best;
    double least = leastScaleGain * static_cast<double>(weights.size());
    for (const double power : scalePowers) {
        const at::Tensor raw = pivots.div(energies.clamp_min(1e-12)).pow_(power);
        const at::Tensor scales = raw.div(raw.median()).clamp_(1 / mostScaleRatio, mostScaleRatio);
        double sum = 0;
        for (const auto& [some, before] : samples) {
            sum += errorWith(some, pivots, scales, grid) / before;
        }
        if (sum < least) {
            least = sum;
            best.assign(scales.const_data_ptr<float>(),
                        scales.const_data_ptr<float>() + scales.numel());
        }
    }
    return best;
}

class ScaleSearch : public Algorithm {
public:
    ScaleSearch()
        : Algorithm(
              {.name = "scale_search",
               .title = msg("Scale search"),
               .purpose = msg("Gives finer int4 steps to the input channels that matter most."),
               .isSlow = true,
               .needsInputScales = true})
    {
    }

    void rewriteFromWeights(Prepared& prepared, const Plan& plan) const override
    {
        if (prepared.inputScales.empty()) {
            return;
        }
        Model& model = prepared.model;
        const auto stored = [&](const std::string& value) {
            return model.findWeight(value)->tensor;
        };
        for (const auto& [value, scalable] : scalableInputs(model, plan.recipe.targets)) {
            if (!prepared.inputScales.contains(value)) {
                continue;
            }
            const std::vector<float>& scales = prepared.inputScales.at(value);
            for (const Node* reader : scalable.readers) {
                const std::string weight = reader->valueOf("weight");
                replaceWeight(model, weight, withInputChannelsScaled(stored(weight), scales));
                prepared.balancedInputs[reader->id] = this;
            }
            for (const std::string& writer : scalable.writers) {
                replaceWeight(model, writer, withRowsDivided(stored(writer), scales));
            }
            prepared.balancedValues.insert(value);
        }
    }
};

} // namespace

const Algorithm* scaleSearch()
{
    static const ScaleSearch instance;
    return &instance;
}

InputScales findInputScales(const Model& pruned, const Plan& plan, const Samples& samples,
                            const Job& job)
{
    const Model model = withFolds(pruned, plan.foldable, job);
    auto inputs = scalableInputs(model);
    if (inputs.empty()) {
        return {};
    }
    std::ranges::sort(inputs, {}, [](const auto& input) { return input.second.readers[0]; });
    const WeightGrid grid{.form = WeightForm::Int4,
                          .limit = qdq::int4Offset - 1,
                          .groupSize = Target().groupSize,
                          .int4Form = plan.int4Form()};
    const Job quiet = job.withoutNotices(); // GPTQ notes the same limits
    LayerStream stream(model, samples, {plan.recipe.batchSize}, quiet);
    Stage stage(job, msg("Measuring the layers' inputs"), std::ssize(inputs), 0,
                Progress::Unit::Steps);
    InputScales found;
    for (const auto& [value, scalable] : inputs) {
        std::vector<at::Tensor> weights;
        weights.reserve(scalable.readers.size());
        for (const Node* reader : scalable.readers) {
            weights.push_back(toAten(model.findWeight(reader->valueOf("weight"))->tensor));
        }
        LayerMoments moments(1, weights[0].size(1), false);
        stream.gather(*scalable.readers[0], moments, job);
        const std::optional<Tensor> hessian = moments.hessian();
        const auto isFinite = [](const at::Tensor& weight) {
            return weight.sum().isfinite().item().toBool();
        };
        if (hessian && std::ranges::all_of(weights, isFinite)) {
            found[value] = bestScales(weights, toAten(pivotsOf(*hessian)).flatten(), grid);
        }
        stage.advance(1);
    }
    std::erase_if(found, [](const auto& entry) { return entry.second.empty(); });
    return found;
}

} // namespace bitpress
