#pragma once

// Private to runtime/.

#include "engine/graph/model.h"

#include <map>

namespace bitpress {

/// Keeps a large model's mapped weights out of memory but for the layer that is running. The
/// system's file cache gives them back without reading the disk, as long as it has room.
class WeightPager {
public:
    WeightPager() = default;
    /// Does nothing for a small model, where it would only cost time.
    explicit WeightPager(const Weights& weights);

    bool isOn() const { return !m_extents.empty(); }
    /// Releases the weight that holds this address, if there is one.
    void release(const void* address) const;

private:
    std::map<const std::byte*, Storage> m_extents; ///< by their ends
};

} // namespace bitpress
