#include "engine/importers/onnx/ports.h"

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_file.h"
#include "engine/importers/onnx/free_axes.h"

#include <algorithm>

namespace bitpress::importing {
namespace {

using Dimension = onnx::TensorShapeProto::Dimension;

Nesting tupleOf(size_t leaves)
{
    return {.type = "builtins.tuple", .children = std::vector<Nesting>(leaves)};
}

} // namespace

onnx::ModelProto headerOf(const SourceFile& source)
{
    const onnx::ModelProto& model = source.model;
    onnx::ModelProto header;
    header.set_ir_version(std::max<int64_t>(model.ir_version(), onnx::IR_VERSION_2019_1_22));
    *header.mutable_opset_import() = model.opset_import();
    if (model.has_domain()) {
        header.set_domain(model.domain());
    }
    if (model.has_model_version()) {
        header.set_model_version(model.model_version());
    }
    if (model.has_doc_string()) {
        header.set_doc_string(model.doc_string());
    }
    for (const onnx::StringStringEntryProto& entry : model.metadata_props()) {
        if (!entry.key().starts_with("bitpress_")) {
            *header.add_metadata_props() = entry;
        }
    }
    onnx::GraphProto& graph = *header.mutable_graph();
    for (const onnx::ValueInfoProto& input : model.graph().input()) {
        if (!source.initializers.contains(input.name())) { // old files list their weights too
            *graph.add_input() = input;
        }
    }
    *graph.mutable_output() = model.graph().output();
    return header;
}

void declareInputs(const onnx::ModelProto& header, GraphBuilder& builder, Scope& scope,
                   const fs::path& file)
{
    Model& model = builder.model();
    std::map<std::string, Size> named;
    for (const onnx::ValueInfoProto& input : header.graph().input()) {
        const bool isOptional = input.type().has_optional_type();
        const auto& type =
            (isOptional ? input.type().optional_type().elem_type() : input.type()).tensor_type();
        if (!type.has_shape() || type.elem_type() == onnx::TensorProto::STRING) {
            throw inputError(msg("%1 does not declare how many axes its input \"%2\" has.")
                                 .with(file, input.name()),
                             msg("Export the model with the shapes of its inputs."));
        }
        requireWithin(Limit::Axes, type.shape().dim_size(), file.string());
        checkNameLimits(input.name(), file.string());
        Value value{.type = type.elem_type(), .sizes = Sizes(), .isFromData = true};
        for (const Dimension& axis : type.shape().dim()) {
            const int64_t hint = usualLength(type, static_cast<int>(value.rank()));
            Size size = axis.dim_value();
            if (!axis.has_dim_value() || axis.dim_value() < 0) {
                size = builder.freeSize(hint, false);
                size = namesLength(axis) ? named.try_emplace(axis.dim_param(), size).first->second
                                         : size;
                const std::string symbol = split(size.expression(), '\'').at(1);
                model.sizeRanges[symbol] = {0, std::nullopt};
                if (namesLength(axis)) {
                    model.axisLabels[symbol] = axis.dim_param();
                }
            }
            value.sizes->push_back(size);
        }
        builder.addInput(input.name(), value);
        if (isOptional) {
            value.otherType = input.type();
        }
        model.inputNames.push_back(value.exactTensor);
        model.inputLabels.push_back(input.name());
        scope[input.name()] = std::make_shared<Value>(value);
    }
    model.argumentNames = model.inputNames;
    model.inputNesting = {
        .type = "builtins.tuple",
        .children = {tupleOf(model.inputNames.size()), Nesting{.type = "builtins.dict"}}};
}

void declareOutputs(const onnx::ModelProto& header, GraphBuilder& builder, Translator& translator,
                    const Scope& scope, const fs::path& file)
{
    Model& model = builder.model();
    for (const onnx::ValueInfoProto& output : header.graph().output()) {
        if (!scope.contains(output.name())) {
            throw damaged(file, msg("nothing in it writes \"%1\"").with(output.name()));
        }
        Ref value = scope.at(output.name());
        if (value->constant) { // an output is a node's result
            value = builder.add("aten.clone.default", {value}, formLike(value, value->shape()));
        }
        model.graph.outputs.push_back(
            Argument::tensor(value->isPlain() ? builder.exactTensorOf(*value)
                                              : translator.carriedOutput(output.name(), *value)));
        model.outputLabels.push_back(output.name());
    }
    model.outputNesting =
        model.outputLabels.size() == 1 ? Nesting() : tupleOf(model.outputLabels.size());
}

} // namespace bitpress::importing
