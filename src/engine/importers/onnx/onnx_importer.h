#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/core/error.h"

namespace bitpress {

/// Opens an ONNX file, without Python.
const Importer* onnxImporter();

/// Why a sound file cannot be compressed, though it can be inspected and compared.
std::optional<Error> refusalOfOnnx(const fs::path& file);

/// The file's model as a graph of ours. Throws an input error if the file is damaged.
Model importOnnx(const fs::path& file, const Job& job = {});

} // namespace bitpress
