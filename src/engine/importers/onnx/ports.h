#pragma once

#include "engine/importers/onnx/translator.h"

namespace bitpress::importing {

/// The model without its nodes and weights; see `Model::onnxHeader`.
onnx::ModelProto headerOf(const SourceFile& source);

/// Adds the header's inputs to the model and to the scope.
void declareInputs(const onnx::ModelProto& header, GraphBuilder& builder, Scope& scope,
                   const fs::path& file);
void declareOutputs(const onnx::ModelProto& header, GraphBuilder& builder, Translator& translator,
                    const Scope& scope, const fs::path& file);

} // namespace bitpress::importing
