#pragma once

#include "engine/core/files.h"
#include "engine/formats/model_card.h"
#include "engine/graph/signature.h"

namespace bitpress {

/// The task and the preprocessing of an ONNX file, from the Hugging Face configuration around it or
/// from the metadata that Ultralytics writes. Nothing if it has neither.
std::optional<ModelCard> cardOfOnnx(const fs::path& file, const Signature& signature);

} // namespace bitpress
