#pragma once

// A model's folder may come from a stranger, and parts of it are copied into bundles. So nothing
// that it names or links to is read outside it.

#include "engine/core/files.h"

namespace bitpress {

/// `folder / name`, which need not exist. Throws an input error if the name, a link or anything
/// below it leads outside the folder, or is a pipe or a device. A snapshot in the layout of the hub
/// cache may link to its blobs.
fs::path memberOf(const fs::path& folder, const fs::path& name);

/// The same check for every file directly in the folder.
void requireFilesContained(const fs::path& folder);

} // namespace bitpress
