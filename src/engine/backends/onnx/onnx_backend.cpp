#include "engine/backends/onnx/onnx_backend.h"

#include "engine/backends/onnx/optimum_layout.h"
#include "engine/backends/onnx/runtime_findings.h"
#include "engine/core/error.h"
#include "engine/runtime/onnx_model.h"

namespace bitpress {
namespace {

/// ONNX Runtime sorts the whole graph again for each layer that it fuses: 25 s at 25 million.
constexpr int64_t mostLayersTimesNodes = 200'000'000;
constexpr int64_t inputGroupOfDecoders = 32;
constexpr int64_t channelsInDepthwiseKernel = 16;
/// A tenth quicker and smaller than groups of 32.
constexpr int64_t int4GroupOfDecoders = 64;
/// ONNX Runtime maps external weights, but holds several copies of inline ones while it loads them.
constexpr int64_t mostInlineBytesOfDecoders = 600'000'000;

class OnnxBackend : public Backend {
public:
    OnnxBackend()
        : Backend({.name = "onnx",
                   .title = msg("ONNX Runtime (.onnx)"),
                   .artifactFormat = "onnx",
                   .runtime = "onnxruntime",
                   .runnerModule = "onnx_running",
                   .place = msg("PC or server (ONNX)")})
    {
    }

    Capabilities capabilities(const Plan& plan) const override
    {
        const bool hasOwnOperators = !plan.recipe.onnx.standardOperatorsOnly;
        return {.weightOnlyLayers = true,
                .weightOnlyKeepsSpeed = true,
                .fusedDynamicInt8 = true,
                .dynamicInt8Lstm = hasOwnOperators,
                .int4InputGroups = hasOwnOperators,
                .int8InputGroup = hasOwnOperators && plan.generates ? inputGroupOfDecoders : 0,
                .integerGates = true,
                .depthwiseBlock = hasOwnOperators ? channelsInDepthwiseKernel : 0,
                .knownWeightPairs = hasOwnOperators,
                .noiseAsInputs = true,
                .stateAsInputs = true,
                .checksGuards = true,
                .fasterThanSimulation = true,
                .runsOnnx = true,
                .decodingScheme = Scheme::Int8Dynamic,
                .decodingInt4Group = hasOwnOperators ? int4GroupOfDecoders : 0};
    }

    std::string fileName(const Plan& plan) const override
    {
        return plan.hasEncoder ? onnxDecoderFile : Backend::fileName(plan);
    }

    std::optional<Notice> speedNotice(const PlannedLayer& planned, const Plan& plan) const override
    {
        using enum Notice::Level;
        const bool dynamic = activationsOf(planned.scheme) == Activations::Dynamic;
        const bool int4Product = weightFormOf(planned.scheme) == WeightForm::Int4 &&
                                 planned.layer.kind == LayerKind::Linear;
        if (int4Product && dynamic && plan.generates && !plan.recipe.onnx.standardOperatorsOnly) {
            return std::nullopt; // decoding is a row at a time
        }
        if (int4Product && !plan.recipe.onnx.standardOperatorsOnly) {
            return Notice{dynamic ? Note : Warning,
                          dynamic
                              ? msg("Fast on a few rows at a time, but may be slower than float on "
                                    "a hundred, unlike int8_dynamic")
                              : msg("Faster only on a few rows at a time, and otherwise slower "
                                    "than float")};
        }
        return dynamic
                   ? Notice{Warning, msg("Smaller, but slower than float, since standard ONNX has "
                                         "no int4 product")}
                   : Notice{Note, msg("Smaller, but no faster, since ONNX Runtime unpacks these "
                                      "weights on loading")};
    }

    void requireExportable(const Model& model, const Plan& plan, const Job& job) const override
    {
        const auto layers =
            std::ranges::count_if(plan.layers, std::bind_front(&Plan::runsOnInt8Kernel, &plan));
        if (layers * std::ssize(model.graph.nodes) > mostLayersTimesNodes) {
            throw inputError(
                msg("The graph has %1 nodes and %2 int8 layers. ONNX Runtime's time to load it "
                    "grows "
                    "with their product, and would be many minutes.")
                    .with(model.graph.nodes.size(), layers),
                msg("Choose the preset \"weights\", export as .pt2, or export one step of the "
                    "model's loop."));
        }
        lowerToFiles(model, plan.recipe, job);
    }

    std::optional<Delegation> write(const Model& model, const ModelCard& /*card*/, const Plan& plan,
                                    const fs::path& file, const Job& job) const override
    {
        writeOnnx(lowerToFiles(model, plan.recipe, job), file, job,
                  plan.generates ? mostInlineBytesOfDecoders : mostInlineBytes);
        return std::nullopt;
    }

    int64_t sizeOf(const Model& model, const ModelCard& /*card*/, const Plan& plan,
                   const Job& job) const override
    {
        return onnxSize(lowerToFiles(model, plan.recipe, job));
    }

    Deployment load(const fs::path& file, const Job& /*job*/) const override
    {
        return deployOnnx(file);
    }

    Deployment loadOn(const std::shared_ptr<Bridge>& device, const fs::path& file,
                      const std::vector<Tensor>& /*example*/, const Job& job) const override
    {
        return deployOnnxOn(device, file, job);
    }

    RuntimeFindings examine(const Model& quantized, const Plan& plan, const fs::path& file,
                            const std::vector<Tensor>& example, const Job& job) const override
    {
        return examineOnnx(quantized, plan, file, example, job);
    }
};

} // namespace

const Backend* onnxBackend()
{
    static const OnnxBackend instance;
    return &instance;
}

} // namespace bitpress
