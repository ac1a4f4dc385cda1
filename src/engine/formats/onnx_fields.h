#pragma once

#include "engine/core/files.h"
#include "engine/core/storage.h"

#include <functional>

namespace bitpress {

/// Walks a protobuf message of the ONNX file at `path` without copying it. Gives `visit` the
/// content of each field with this number, and returns the message without them if `keepRest` is
/// set.
std::string takeFields(const Storage& message, int number, bool keepRest, const fs::path& path,
                       const std::function<void(const Storage&)>& visit);

} // namespace bitpress
