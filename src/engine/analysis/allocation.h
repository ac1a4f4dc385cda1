#pragma once

#include <cstddef>
#include <vector>

namespace bitpress {

/// What one way to store a layer costs, and the error that it adds.
struct CostAndError {
    double cost = 0;
    double error = 0;
};

/// For each layer, the index of its offer.
using Allocation = std::vector<size_t>;

/// Greedy allocations from the cheapest to the most accurate. Each step upgrades the layer that
/// removes the most error per cost, so each is Pareto-optimal if the layers' errors add up.
std::vector<Allocation> allocationPath(const std::vector<std::vector<CostAndError>>& offersByLayer);

} // namespace bitpress
