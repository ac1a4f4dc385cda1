#include "engine/importers/onnx/onnx_importer.h"

#include "engine/checkpoint/checkpoint.h"
#include "engine/core/text.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_nodes.h"
#include "engine/formats/pt2/archive.h"
#include "engine/graph/cache.h"
#include "engine/graph/kept_nodes.h"
#include "engine/importers/onnx/free_axes.h"
#include "engine/importers/onnx/onnx_card.h"
#include "engine/importers/onnx/ports.h"
#include "engine/passes/channels_first.h"
#include "engine/passes/recognition.h"
#include "engine/runtime/onnx_session.h"
#include "engine/runtime/operators.h"

#include <algorithm>

namespace bitpress {
namespace {

using importing::SourceFile;

bool hasQuantizedWeights(SourceFile& source)
{
    static const std::set<std::string> readers{"ConvInteger",
                                               "DequantizeLinear",
                                               "DynamicQuantizeLSTM",
                                               "DynamicQuantizeMatMul",
                                               "GatherBlockQuantized",
                                               "MatMulBnb4",
                                               "MatMulInteger",
                                               "MatMulIntegerToFloat",
                                               "MatMulNBits",
                                               "QAttention",
                                               "QGemm",
                                               "QLinearConv",
                                               "QLinearMatMul",
                                               "QuantizeLinear"};
    const auto isMatrix = [&](const std::string& name) {
        const auto stored = source.initializers.find(name);
        return stored != source.initializers.end() && stored->second->proto.dims_size() >= 2;
    };
    bool found = false;
    forEachGraph(*source.model.mutable_graph(), [&](const onnx::GraphProto& graph) {
        found = found || std::ranges::any_of(graph.node(), [&](const onnx::NodeProto& node) {
                    return readers.contains(node.op_type()) &&
                           std::ranges::any_of(node.input(), isMatrix);
                });
    });
    return found;
}

std::optional<Error> refusalOf(SourceFile& source)
{
    if (hasQuantizedWeights(source)) {
        return inputError(msg("%1 is quantized already.").with(source.path.filename()),
                          msg("It can be evaluated and compared. To compress, open the float model "
                              "that it was made from."));
    }
    if (std::ranges::any_of(source.model.graph().input(), [](const onnx::ValueInfoProto& input) {
            return input.name().starts_with(cache::pastPrefix);
        })) {
        return inputError(
            msg("%1 is one step of a model that generates, with a key-value cache.")
                .with(source.path.filename()),
            msg("To compress it, open the Hugging Face model that it was exported from."));
    }
    return std::nullopt;
}

/// `inputs` is the source's header with the names that tie its axes.
Model translated(const SourceFile& source, const onnx::ModelProto& inputs, const Job& job)
{
    const onnx::ModelProto header = importing::headerOf(source);
    Model model{.torchVersion = libtorchVersion(),
                .onnxHeader = std::make_shared<std::string>(header.SerializeAsString())};
    importing::GraphBuilder builder(model);
    importing::Scope scope;
    for (const auto& [name, stored] : source.initializers) {
        job.checkStop();
        scope[name] = importing::valueOf(stored);
    }
    try {
        importing::Translator translator(source, header, builder, job);
        importing::declareInputs(inputs, builder, scope, source.path);
        translator.translate(source.model.graph(), scope);
        importing::declareOutputs(header, builder, translator, scope, source.path);
        removeDeadNodes(model.graph);
        model = withLayersRecognized(withChannelsFirst(std::move(model)));
    } catch (const std::logic_error& error) {
        throw damaged(source.path, msg("its nodes do not fit each other"), error.what());
    }
    model.dropUnusedWeights();
    return model;
}

bool holdsNarrowWeights(const SourceFile& source)
{
    return std::ranges::any_of(source.initializers, [](const auto& entry) {
        return entry.second->proto.data_type() == onnx::TensorProto::FLOAT16 &&
               entry.second->proto.dims_size() >= 2;
    });
}

void warnOfDefaults(const SourceFile& source, const Job& job)
{
    std::vector<std::string> names;
    for (const onnx::ValueInfoProto& input : source.model.graph().input()) {
        if (source.initializers.contains(input.name())) {
            names.push_back(input.name());
        }
    }
    if (!names.empty() && names.size() < source.initializers.size()) { // old files list all weights
        job.warn(msg("These inputs are fixed at their default values, and an export does not take "
                     "them: %1.")
                     .with(joinSome(names)));
    }
}

void explainKeptNodes(const Model& model, const Job& job)
{
    if (const std::vector<std::string> types = keptTypesOf(model.graph); !types.empty()) {
        job.note(
            msg("These operators have no form in Bitpress, so ONNX Runtime runs them, and they "
                "are written back as they are: %1.")
                .with(joinSome(types)));
    }
}

class OnnxImporter : public Importer {
public:
    OnnxImporter() : Importer({"onnx"}) {}

    bool opens(const Source& source, const OpenOptions& /*options*/) const override
    {
        return source.kind == CheckpointKind::Onnx;
    }

    Capture import(const Source& source, const OpenOptions& /*options*/,
                   const Job& job) const override
    {
        job.begin(msg("Reading %1").with(source.name));
        SourceFile file = SourceFile::read(source.location);
        if (const std::optional<Error> refusal = refusalOf(file)) {
            throw Error(*refusal);
        }
        OnnxSession::requireLoadable(source.location);
        onnx::ModelProto inputs = importing::headerOf(file);
        importing::unnameIndependentAxes(inputs, source.location, job);
        Model model = translated(file, inputs, job);
        warnOfDefaults(file, job);
        if (holdsNarrowWeights(file)) {
            job.note(
                msg("The file computes in float16. Bitpress computes in float32, and keeps the "
                    "types of the inputs and outputs."));
        }
        explainKeptNodes(model, job);
        const ModelCard card =
            fs::exists(cardFileOf(source.location))
                ? ModelCard()
                : cardOfOnnx(source.location, signatureOf(model)).value_or(ModelCard());
        return {.file = source.location, .model = std::move(model), .card = card};
    }
};

} // namespace

std::optional<Error> refusalOfOnnx(const fs::path& file)
{
    SourceFile source = SourceFile::read(file);
    return refusalOf(source);
}

Model importOnnx(const fs::path& file, const Job& job)
{
    const SourceFile source = SourceFile::read(file);
    return translated(source, importing::headerOf(source), job);
}

void markCountedAxes(const fs::path& file, Signature& signature, const Job& job)
try {
    const std::vector<OutputForm> imported = signatureOf(importOnnx(file, job)).outputForms;
    for (size_t i = 0; i < std::min(imported.size(), signature.outputForms.size()); ++i) {
        if (std::ranges::any_of(imported[i].axes, &Axis::dependsOnData)) {
            signature.outputForms[i].axes = imported[i].axes;
        }
    }
} catch (const Error&) {
    job.checkStop();
}

const Importer* onnxImporter()
{
    static const OnnxImporter instance;
    return &instance;
}

} // namespace bitpress
