#pragma once

// A model's folder is untrusted, and parts of it are copied into bundles. These checks keep its
// file references and symlinks from reaching outside the folder.

#include "engine/core/files.h"

namespace bitpress {

/// Returns `folder / name`, which need not exist. Throws an input error if the name, a symlink or
/// anything below it leads outside the folder, or is a pipe or a device. A snapshot in a hub cache
/// may link to the cache's blobs.
fs::path memberOf(const fs::path& folder, const fs::path& name);

/// Applies the check of `memberOf` to every file directly in the folder, except hidden ones.
void requireFilesContained(const fs::path& folder);

} // namespace bitpress
