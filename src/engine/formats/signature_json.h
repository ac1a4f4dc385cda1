#pragma once

#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/graph/signature.h"

namespace bitpress {

/// Serializes "inputs" (noise last) and "outputs", for formats that cannot record a signature.
Json toJson(const Signature& signature);
Signature signatureFromJson(const Json& json, const std::string& where);

/// NAME.signature.json, the sidecar of a file that records no names or size ranges, such as a .pte.
std::filesystem::path signatureFileOf(const std::filesystem::path& file);

} // namespace bitpress
