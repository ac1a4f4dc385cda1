#pragma once

#include "engine/metrics/task.h"

namespace bitpress {

/// Finds each sample's ten nearest neighbours by cosine, for two models, as the samples arrive.
/// Only the first samples can be neighbours, so that memory and time grow in line with the rest.
class NeighbourPool {
public:
    /// Both embeddings must have unit length, or be zero.
    void add(const std::vector<float>& expected, const std::vector<float>& actual);
    /// One for each sample; empty unless each has twice as many others as neighbours.
    std::vector<Neighbours> neighbours() const;

private:
    struct Neighbour {
        int32_t position = 0;
        /// The cosine in the list's own model, and in the reference.
        float own = 0;
        float reference = 0;
    };

    struct Nearest {
        std::vector<Neighbour> reference;
        std::vector<Neighbour> candidate;

        void offer(size_t position, float expected, float actual);
    };

    /// [members, width]
    std::vector<float> m_expected;
    std::vector<float> m_actual;
    std::vector<Nearest> m_nearest;
};

} // namespace bitpress
