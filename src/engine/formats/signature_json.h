#pragma once

#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/graph/signature.h"

namespace bitpress {

/// "inputs", with the noise last, and "outputs"; for files that cannot say as much by themselves.
Json toJson(const Signature& signature);
Signature signatureFromJson(const Json& json, const std::string& where);

/// For a model file that records no names and only its largest sizes, as a .pte does.
std::filesystem::path signatureFileOf(const std::filesystem::path& file);

} // namespace bitpress
