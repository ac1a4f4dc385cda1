#pragma once

#include "engine/checkpoint/browse.h"

#include <string>

namespace bitpress {

/// Downloads "OWNER/NAME" into the hub's own cache, or finds it there, and returns its folder.
std::filesystem::path fetchFromHub(const std::string& name, const Job& job);

/// The .pt2 file, with its model card, for a timm or Hugging Face folder. Python runs only if the
/// cache has no capture of files with the same content.
std::filesystem::path captureFolder(const std::filesystem::path& folder, CheckpointKind kind,
                                    const Job& job);

} // namespace bitpress
