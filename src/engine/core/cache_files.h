#pragma once

#include "engine/core/files.h"

#include <functional>

namespace bitpress {

/// Has `write` make a file, and puts it at `path` atomically. Of the files in that folder with the
/// same extension, only the `most` newest stay.
void keepInCache(const fs::path& path, size_t most,
                 const std::function<void(const fs::path&)>& write);

} // namespace bitpress
