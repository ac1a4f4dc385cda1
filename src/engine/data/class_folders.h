#pragma once

#include "engine/data/sources.h"

namespace bitpress {

/// The files at any depth, sorted, without hidden ones.
std::vector<fs::path> filesBelow(const fs::path& folder, const Job& job);

/// Each file's class, from its folder's name. Empty if the model has no classes, or if any folder
/// matches none.
std::vector<int64_t> classesOfFolders(const std::vector<fs::path>& files,
                                      const SourceRequest& request);

} // namespace bitpress
