#pragma once

#include "engine/formats/weights/weights_file.h"

namespace bitpress {

/// Streams a tensor at a time, for another process to read at once.
void writeSafetensors(const fs::path& path, const std::vector<StoredTensor>& tensors,
                      const Job& job = {});

} // namespace bitpress
