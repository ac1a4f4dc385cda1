#pragma once

#include <cstddef>
#include <vector>

namespace bitpress {

/// What one way to store a layer costs, and the error that it adds.
struct Offer {
    double cost = 0;
    double error = 0;
};

/// For each layer, the index of its offer.
using Allocation = std::vector<size_t>;

/// From the cheapest allocation to the most exact. Each step improves the one layer that removes
/// the most error for its cost, so if errors add up, no allocation beats one on the path in both.
std::vector<Allocation> allocationPath(const std::vector<std::vector<Offer>>& offersByLayer);

} // namespace bitpress
