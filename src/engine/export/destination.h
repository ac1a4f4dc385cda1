#pragma once

#include "engine/core/job.h"
#include "engine/core/scratch_folder.h"

namespace bitpress {

/// Where a bundle goes.
struct Destination {
    fs::path folder;
    bool overwrite = false;

    /// Throws an input error unless `folder` is absent, empty, or a Bitpress bundle that may be
    /// overwritten. Also throws if `folder` contains any of `inputs`.
    void requireUsable(const std::vector<fs::path>& inputs) const;
    /// Throws an input error if one of `names` exists in the old bundle's folder as a user's file.
    void requireNoClash(const std::vector<std::string>& names) const;

    /// Moves the finished bundle from `staging` to `folder`. Deletes only those files of an earlier
    /// bundle that still match its manifest.
    void receive(ScratchFolder& staging, const Job& job) const;
};

/// Bundles are staged there, so that a failed export leaves no new parent folders behind.
fs::path nearestExistingParent(const fs::path& folder);

} // namespace bitpress
