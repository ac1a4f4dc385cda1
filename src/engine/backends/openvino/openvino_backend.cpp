#include "engine/backends/openvino/openvino_backend.h"

#include "engine/backends/onnx/plain_constants.h"
#include "engine/formats/containment.h"
#include "engine/formats/signature_json.h"
#include "engine/graph/noise.h"
#include "engine/plan/plan.h"
#include "engine/python/device.h"
#include "engine/python/optional_runtimes.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/python_session.h"

namespace bitpress {
namespace {

/// OpenVINO joins a quantize node with its dequantize node only if it has just one.
void shareDequantizeNodes(OnnxGraph& graph)
{
    std::map<std::string, std::string> firsts;
    for (OnnxGraph::Operation& operation : graph.operations) {
        if (operation.type == "DequantizeLinear" && constantInput(graph, operation, 0) == nullptr) {
            const auto [first, isNew] =
                firsts.try_emplace(operation.inputs.at(0), operation.outputs.at(0));
            if (!isNew) {
                operation = {"Identity", operation.name, {first->second}, operation.outputs};
            }
        }
    }
}

OnnxGraph lowerForOpenVino(const Model& model, const Plan& plan, const Job& job)
{
    Recipe recipe = plan.recipe;
    recipe.onnx.standardOperatorsOnly = true;
    OnnxGraph graph = withPlainConstants(lowerToOnnx(model, recipe, job));
    shareDequantizeNodes(graph);
    return graph;
}

PythonSession::Loading loadingOfIr(const fs::path& file)
{
    const fs::path weights = memberOf(file.parent_path(), weightsOfIr(file).filename());
    if (!fs::exists(weights)) {
        throw inputError(msg("%1 has no weights beside it.").with(file),
                         msg("Keep %1 in the same folder.").with(weights.filename()));
    }
    return {.command = "load_ir", .file = file, .companions = {weights}};
}

class OpenVinoBackend : public Backend {
public:
    OpenVinoBackend()
        : Backend({.name = "openvino",
                   .title = msg("OpenVINO (.xml)"),
                   .artifactFormat = "openvino_ir",
                   .runtime = "openvino",
                   .runnerModule = "openvino_running",
                   .quantizer = Quantizer::OpenVino,
                   .ownExtension = "xml",
                   .measuresForeignFiles = true,
                   .place = msg("Intel processor (OpenVINO)")})
    {
    }

    Capabilities capabilities(const Plan& /*plan*/) const override
    {
        return {.weightOnlyLayers = true,
                .weightOnlyKeepsSpeed = true,
                .knownWeightPairs = true,
                .pairsNeedEvenChannels = true,
                .noiseAsInputs = true,
                .fasterThanSimulation = true};
    }

    void adapt(PlannedLayer& planned, const Tensor& /*weight*/,
               int64_t /*groupSize*/) const override
    {
        if (activationsOf(planned.scheme) == Activations::Dynamic) {
            planned.scheme = weightFormOf(planned.scheme) == WeightForm::Int4
                                 ? Scheme::Int4WeightOnly
                                 : Scheme::Int8WeightOnly;
            planned.reason = msg("OpenVINO's files have no dynamic layers");
        }
    }

    std::optional<Notice> speedNotice(const PlannedLayer&, const Plan&) const override
    {
        return Notice{Notice::Level::Note, msg("Smaller, but multiplied in float")};
    }

    std::vector<Notice> notices(const Plan& /*plan*/) const override
    {
        return {{Notice::Level::Note,
                 msg("OpenVINO is asked for float32 outside the int8 layers, here and in "
                     "load_example.py. Left to itself, it takes 16 bits on some processors.")}};
    }

    void requireExportable(const Model& model, const Plan& plan, const Job& job) const override
    {
        requireOneShot(model, plan, "OpenVINO");
        lowerForOpenVino(model, plan, job);
    }

    std::shared_ptr<void> start(const Job& job) const override { return runtime().bridge(job); }

    std::optional<Delegation> write(const Model& model, const ModelCard& /*card*/, const Plan& plan,
                                    const fs::path& file, const Job& job) const override
    {
        const ScratchFolder scratch;
        const fs::path source = scratch.path() / "model.onnx";
        writeOnnx({lowerForOpenVino(model, plan, job)}, source, job);
        runtime().bridge(job)->call("write_ir",
                                    {{"source", source}, {"output", fs::absolute(file)}}, job);
        writeFile(signatureFileOf(file), prettyJson(toJson(signatureOf(withNoiseLifted(model)))));
        return std::nullopt;
    }

    Deployment load(const fs::path& file, const Job& job) const override
    {
        return deployInPython(runtime().bridge(job), loadingOfIr(file), job);
    }

    Deployment loadOn(const std::shared_ptr<Bridge>& device, const fs::path& file,
                      const std::vector<Tensor>& /*example*/, const Job& job) const override
    {
        PythonSession::Loading loading = loadingOfIr(file);
        loading.settings["provider"] = device->device()->provider;
        return deployInPython(device, loading, job);
    }

    RuntimeFindings examine(const Model& quantized, const Plan& plan, const fs::path& file,
                            const std::vector<Tensor>& /*example*/, const Job& job) const override
    {
        const std::set<std::string> inFloat =
            runtime().bridge(job)->call("float_layers", {{"model", fs::absolute(file)}}, job);
        const auto operations = lowerForOpenVino(quantized, plan, job).layerOperations;
        RuntimeFindings findings;
        for (const PlannedLayer& planned : plan.layers) {
            const auto operation = operations.find(planned.layer.node);
            if (plan.runsOnInt8Kernel(planned) && operation != operations.end() &&
                inFloat.contains(operation->second)) {
                findings.floatModules.push_back(displayPath(planned.layer.modulePath));
            }
        }
        return findings;
    }

private:
    static const OptionalRuntime& runtime() { return OptionalRuntime::openVino(); }
};

} // namespace

const Backend* openVinoBackend()
{
    static const OpenVinoBackend instance;
    return &instance;
}

} // namespace bitpress
