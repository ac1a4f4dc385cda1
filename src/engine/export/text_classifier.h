#pragma once

// The folder that textforge's server reads.

#include "engine/checkpoint/checkpoint.h"

namespace bitpress::textforge {

constexpr const char* floatFile = "model.onnx";
constexpr const char* quantizedFile = "model_quantized.onnx";

/// The model with the inputs input_ids and attention_mask alone, and its logits called "output".
/// Throws an input error unless the checkpoint is a Hugging Face sequence classifier.
Model withServedPorts(const Checkpoint& checkpoint, const Job& job);

/// Throws an input error unless the two files can be added to the model's own folder.
void requireRoomInPlace(const Checkpoint& checkpoint, bool overwrite);

} // namespace bitpress::textforge
