#pragma once

// One function for each kind of source; dataset.cpp chooses among them.

#include "engine/data/dataset.h"

namespace bitpress {

std::unique_ptr<Dataset> openImageFolder(const fs::path& path, const Consumer& consumer,
                                         const Job& job);
std::unique_ptr<Dataset> openImageList(const fs::path& path, const Consumer& consumer,
                                       const Job& job);
std::unique_ptr<Dataset> openNpz(const fs::path& path, const Consumer& consumer, const Job& job);

/// Throws unless samples of this shape, batch axis included, fit the port. The batch axis may
/// have any length. `where` names the samples.
void requireShapeFits(const Shape& shape, const InputPort& port, const std::string& where);

} // namespace bitpress
