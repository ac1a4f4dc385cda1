#pragma once

#include "engine/formats/weights/weights_file.h"

namespace bitpress {

/// Streams one tensor at a time, without fsync.
void writeSafetensors(const fs::path& path, const std::vector<StoredTensor>& tensors,
                      const Job& job = {});

} // namespace bitpress
