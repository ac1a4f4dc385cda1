#pragma once

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/plan/delegation.h"
#include "engine/recipe/recipe.h"

#include <limits>
#include <memory>

namespace bitpress {

class Bridge;
struct Deployment;
struct Model;
struct ModelCard;
struct Plan;
struct PlannedLayer;

/// What a runtime can do with a plan's file. The defaults assume the least.
struct Capabilities {
    /// Runs layers whose weights are compressed and whose activations stay in float.
    bool weightOnlyLayers = false;
    /// Weight-only layers are no slower than float, since their weights are unpacked on loading.
    bool weightOnlyKeepsSpeed = false;
    /// Unpacks a weight once for all the layers that share it.
    bool sharedUnpacking = false;
    /// Fuses PyTorch's dequantize node with a dynamic linear layer into an int8 kernel.
    bool fusedDynamicInt8 = false;
    /// Has a dynamic int8 kernel for LSTMs.
    bool dynamicInt8Lstm = false;
    /// Dynamic layers quantize their inputs with a zero point.
    bool asymmetricDynamicInputs = false;
    /// The int4 kernel has an input scale for each group of weights, not for each token.
    bool int4InputGroups = false;
    /// A dynamic int8 kernel has an input scale for each group of this many values; 0 if none has.
    int64_t int8InputGroup = 0;
    /// int4 scales must be positive and exact as bfloat16, and groups have no zero points.
    bool positiveBfloat16Scales = false;
    /// Sigmoid gates and spatial means between static layers can run on int8.
    bool integerGates = false;
    /// The fast int8 kernels need a multiple of this many channels for a depthwise convolution, and
    /// of 4 for any other; 0 if that makes no difference.
    int64_t depthwiseBlock = 0;
    /// The order in which the kernels add products in pairs is known; see safe_pairs.h.
    bool knownWeightPairs = false;
    /// That order holds only where no pair spans two taps: for an even number of input channels.
    bool pairsNeedEvenChannels = false;
    /// The file draws no random numbers, and takes the model's noise as further inputs.
    bool noiseAsInputs = false;
    /// The file takes the buffers that the model updates as inputs, and returns their new values.
    bool stateAsInputs = false;
    /// The file rejects the input sizes that the source model's guards reject.
    bool checksGuards = false;
    /// Writing and running a file is quicker than simulating it in the interpreter.
    bool fasterThanSimulation = false;
    /// Runs ONNX: a source file as it is, and the operators of it that have no form of ours.
    bool runsOnnx = false;
    /// The file's int8 layers are only simulated until `Backend::compile` has run.
    bool needsCompilation = false;
    /// The runtime is not on this machine, so only a device can time the file.
    bool needsDevice = false;
    /// Reads int8 weights in static layers alone, so layers that share a weight agree on float16.
    bool int8OnlyInStaticLayers = false;
    /// Static activations have a zero point in the middle of their codes.
    bool symmetricActivations = false;
    /// Weights are in ggml's block types, or floats.
    bool blockTypes = false;
    /// What a generating model gets in place of static int8, if its file has the cache. Its
    /// activations have outliers that ruin one scale, and its time goes to reading weights.
    std::optional<Scheme> decodingScheme;
    /// The size of int4 groups with which decoding is quickest; 0 if that makes no difference.
    int64_t decodingInt4Group = 0;
    int64_t largestBatch = std::numeric_limits<int64_t>::max();
};

struct BackendInfo {
    /// The value of --format.
    std::string name;
    Message title;
    /// The manifest's "artifact_format" and "deployment_backend".
    std::string artifactFormat;
    std::string runtime;
    /// The bridge's module that loads its files on a device, and so imports the runtime.
    std::string runnerModule;
    /// The rules that place quantize and dequantize nodes, unless a target names others.
    Quantizer quantizer = Quantizer::OnnxRuntime;
    bool takesOtherQuantizers = false;
    /// Set if the file's extension is not the name.
    std::string ownExtension;
    /// Set if a file of this extension that another tool wrote can be measured, but not opened.
    bool measuresForeignFiles = false;
    /// Where its files run, for those who choose by goal. Empty if the title says it.
    Message place;

    const std::string& extension() const { return ownExtension.empty() ? name : ownExtension; }
};

/// How a runtime executes a file, after its own graph optimizations.
struct RuntimeFindings {
    /// The modules that the plan gives an int8 kernel, but that run in float.
    std::vector<std::string> floatModules;
    /// The types of operators that take the most time, the costliest first: "QLinearConv 62%".
    std::vector<std::string> costliest;
};

/// A file format with its runtime: what it can run, and how a file is written and loaded.
class Backend : public NamedKind<BackendInfo> {
public:
    using NamedKind::NamedKind;

    virtual Capabilities capabilities(const Plan& plan) const = 0;
    /// The name of the file that `write` and `load` are given. The layout's, by default.
    virtual std::string fileName(const Plan& plan) const;
    /// Falls back to another scheme, or skips the layer, if the runtime has no kernel for it.
    virtual void adapt(PlannedLayer&, const Tensor& /*weight*/, int64_t /*groupSize*/) const {}
    /// A notice about the speed of a compressed layer that runs on no int8 kernel.
    virtual std::optional<Notice> speedNotice(const PlannedLayer&, const Plan&) const { return {}; }
    virtual std::vector<Notice> notices(const Plan&) const { return {}; }
    /// What a report must admit, given the runtime on which a device has verified the file, if any.
    virtual Message caveat(const std::string& /*deviceRuntime*/) const { return {}; }
    /// Throws an input error, naming operators and modules, if the format cannot hold the model.
    /// Must be quick, since it runs before calibration.
    virtual void requireExportable(const Model&, const Plan&, const Job&) const {}

    /// Starts the backend's helper process, if any, which lives as long as the result does.
    virtual std::shared_ptr<void> start(const Job&) const { return {}; }
    /// Writes the file. Returns where the operators run, if the runtime delegates them.
    virtual std::optional<Delegation> write(const Model& model, const ModelCard& card,
                                            const Plan& plan, const fs::path& file,
                                            const Job& job) const = 0;
    /// The size in bytes of what `write` would write. The default writes a temporary file.
    virtual int64_t sizeOf(const Model& model, const ModelCard& card, const Plan& plan,
                           const Job& job) const;
    /// Python that defines `load` for the loading example. The default is in resources/loaders,
    /// and that for a generating model in its folder `generating`.
    virtual std::string loadingExample() const;

    virtual Deployment load(const fs::path& file, const Job& job) const = 0;
    /// Throws if what the file holds besides the model's function, such as a tokenizer, is wrong.
    virtual void verifyExtras(const Model&, const fs::path& /*file*/, const Job&) const {}
    /// Loads the file on a device, ready to be timed on inputs like `example`. The default throws.
    virtual Deployment loadOn(const std::shared_ptr<Bridge>& device, const fs::path& file,
                              const std::vector<Tensor>& example, const Job& job) const;
    /// Loads a file that another tool wrote, which may need consent to run code.
    virtual Deployment loadForeign(const fs::path& file, bool trustCode, const Job& job) const;
    /// Compiles a loaded file with the runtime's compiler, for batches shaped like `example`. If
    /// that is impossible, the deployment stays uncompiled and its `whyNotTimed` has the reason.
    virtual void compile(Deployment&, const fs::path& /*file*/,
                         const std::vector<Tensor>& /*example*/, const Job&) const
    {
    }
    /// Profiles the file that `quantized` was written to.
    virtual RuntimeFindings examine(const Model& /*quantized*/, const Plan&,
                                    const fs::path& /*file*/,
                                    const std::vector<Tensor>& /*example*/, const Job&) const
    {
        return {};
    }
    /// Nothing unless the file holds a graph that Bitpress can read back.
    virtual std::optional<Model> readGraph(const fs::path& file, const Job& job) const;

protected:
    /// Throws an input error if the model generates or keeps state.
    static void requireOneShot(const Model& model, const Plan& plan, const std::string& runtime);
};

/// All backends, the default first.
Choices<const Backend*>& backends();
const Backend* defaultBackend();

/// The weights that belong to an OpenVINO graph.
fs::path weightsOfIr(const fs::path& xml);
/// The file's size in bytes, including any external data and an encoder's files.
int64_t sizeOfArtifact(const fs::path& file);

} // namespace bitpress
