#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace bitpress {

/// Where a file's operators run, for a runtime that hands some of them to a faster library.
struct Delegation {
    /// The number of delegated operators, and of the partitions that they form.
    int64_t delegated = 0;
    int64_t partitions = 0;
    /// How often each other operator runs on the runtime's portable kernels, which are slow.
    std::map<std::string, int64_t> others;

    int64_t total() const;
    /// The convolutions and matrix products among `others`, which would take nearly all the time.
    std::vector<std::string> slowLayers() const;
};

} // namespace bitpress
