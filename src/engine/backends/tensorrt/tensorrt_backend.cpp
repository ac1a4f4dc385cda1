#include "engine/backends/tensorrt/tensorrt_backend.h"

#include "engine/backends/onnx/plain_constants.h"
#include "engine/backends/tensorrt/tensorrt_rules.h"
#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/plan/plan.h"
#include "engine/runtime/onnx_model.h"

namespace bitpress {
namespace {

/// Runs Q/DQ nodes as they are written. ONNX Runtime's own int8 kernels would round the biases,
/// and saturate on full-range weights, neither of which TensorRT's do.
class UnfusedSession : public OnnxSession {
public:
    explicit UnfusedSession(const fs::path& file) : OnnxSession(file, {}, Optimization::Least) {}

    bool simulates() const override { return true; }
};

OnnxGraph lowerForTensorRt(const Model& model, const Plan& plan, const Job& job)
{
    Recipe recipe = plan.recipe;
    recipe.onnx.standardOperatorsOnly = true;
    OnnxGraph graph = withPlainConstants(lowerToOnnx(model, recipe, job));
    requireTensorRtRules(graph);
    return graph;
}

class TensorRtBackend : public Backend {
public:
    TensorRtBackend()
        : Backend({.name = "onnx-tensorrt",
                   .title = msg("TensorRT (.onnx)"),
                   .artifactFormat = "onnx_tensorrt",
                   .runtime = "tensorrt",
                   .runnerModule = "onnx_running",
                   .quantizer = Quantizer::TensorRt,
                   .ownExtension = "onnx",
                   .place = msg("NVIDIA GPU (TensorRT)")})
    {
    }

    Capabilities capabilities(const Plan& /*plan*/) const override
    {
        return {.weightOnlyLayers = true,
                .noiseAsInputs = true,
                .checksGuards = true,
                .needsDevice = true,
                .int8OnlyInStaticLayers = true,
                .symmetricActivations = true};
    }

    void adapt(PlannedLayer& planned, const Tensor& /*weight*/,
               int64_t /*groupSize*/) const override
    {
        if (planned.scheme != Scheme::Int8Static && planned.scheme != Scheme::Float16) {
            planned.scheme = Scheme::Float16;
            planned.reason = msg("TensorRT takes int8 only in static layers");
        }
    }

    Message caveat(const std::string& deviceRuntime) const override
    {
        return toLower(deviceRuntime).find("tensorrt") != std::string::npos
                   ? Message()
                   : msg("This file has not run on TensorRT. It keeps TensorRT's rules for Q/DQ "
                         "nodes, and was verified on ONNX Runtime.");
    }

    void requireExportable(const Model& model, const Plan& plan, const Job& job) const override
    {
        requireOneShot(model, plan, "TensorRT");
        lowerForTensorRt(model, plan, job);
    }

    std::optional<Delegation> write(const Model& model, const ModelCard& /*card*/, const Plan& plan,
                                    const fs::path& file, const Job& job) const override
    {
        writeOnnx({lowerForTensorRt(model, plan, job)}, file, job);
        return std::nullopt;
    }

    int64_t sizeOf(const Model& model, const ModelCard& /*card*/, const Plan& plan,
                   const Job& job) const override
    {
        return onnxSize({lowerForTensorRt(model, plan, job)});
    }

    std::string loadingExample() const override
    {
        return readFile(resourceFolder() / "loaders" / "load_tensorrt.py");
    }

    Deployment load(const fs::path& file, const Job& /*job*/) const override
    {
        auto session = std::make_unique<UnfusedSession>(file);
        const Signature signature = session->signature();
        return {.runner = std::move(session),
                .signature = signature,
                .whyNotTimed = msg("only a device with TensorRT can time it")};
    }

    Deployment loadOn(const std::shared_ptr<Bridge>& device, const fs::path& file,
                      const std::vector<Tensor>& /*example*/, const Job& job) const override
    {
        return deployOnnxOn(device, file, job);
    }
};

} // namespace

const Backend* tensorRtBackend()
{
    static const TensorRtBackend instance;
    return &instance;
}

} // namespace bitpress
