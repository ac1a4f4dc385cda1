#pragma once

#include "engine/core/files.h"
#include "engine/core/storage.h"

#include <functional>

namespace bitpress {

/// Scans a protobuf message of the ONNX file at `path` without copying it, and calls `visit` with
/// the content of each length-delimited field `number`. If `keepRest` is set, returns the
/// serialized message without those fields.
std::string takeFields(const Storage& message, int number, bool keepRest, const fs::path& path,
                       const std::function<void(const Storage&)>& visit);

} // namespace bitpress
