#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/core/error.h"
#include "engine/graph/signature.h"

namespace bitpress {

/// Opens an ONNX file, without Python.
const Importer* onnxImporter();

/// Why a sound file cannot be compressed, though it can be inspected and compared.
std::optional<Error> refusalOfOnnx(const fs::path& file);

/// Marks the axes of a file's outputs whose length depends on the inputs' values, which the file
/// itself does not say. Leaves the signature as it is if the file cannot be imported.
void markCountedAxes(const fs::path& file, Signature& signature, const Job& job);

/// The file's model as a graph of ours. Throws an input error if the file is damaged.
Model importOnnx(const fs::path& file, const Job& job = {});

} // namespace bitpress
