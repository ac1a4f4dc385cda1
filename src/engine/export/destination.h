#pragma once

#include "engine/core/job.h"
#include "engine/core/scratch_folder.h"

namespace bitpress {

/// Where a bundle goes.
struct Destination {
    fs::path folder;
    bool overwrite = false;

    /// Throws an input error unless a bundle can appear there without harm: the place is free or
    /// an empty folder, or holds a bundle of ours that may be replaced, and holds none of `inputs`.
    void requireUsable(const std::vector<fs::path>& inputs) const;
    /// Throws an input error if one of these names is taken there by a file of the user's.
    void requireNoClash(const std::vector<std::string>& names) const;

    /// Moves the finished bundle in `staging` there. Of an earlier bundle, only the files that are
    /// as its manifest lists them go.
    void receive(ScratchFolder& staging, const Job& job) const;
};

/// So that a failed export leaves no new parent folders behind.
fs::path nearestExistingParent(const fs::path& folder);

} // namespace bitpress
