#include "engine/analysis/allocation.h"

#include <algorithm>
#include <utility>

namespace bitpress {

std::vector<Allocation> allocationPath(const std::vector<std::vector<CostAndError>>& offersByLayer)
{
    Allocation current;
    current.reserve(offersByLayer.size());
    for (const std::vector<CostAndError>& offers : offersByLayer) {
        const auto cheapest = std::ranges::min_element(offers, {}, [](const CostAndError& offer) {
            return std::pair(offer.cost, offer.error);
        });
        current.push_back(cheapest - offers.begin());
    }
    std::vector<Allocation> path;
    for (bool improved = true; improved;) {
        path.push_back(current);
        double bestRate = 0;
        std::pair<size_t, size_t> best;
        for (size_t layer = 0; layer < current.size(); ++layer) {
            const std::vector<CostAndError>& offers = offersByLayer[layer];
            const CostAndError& now = offers[current[layer]];
            for (size_t i = 0; i < offers.size(); ++i) {
                const double extra = offers[i].cost - now.cost;
                if (extra > 0 && (now.error - offers[i].error) / extra > bestRate) {
                    bestRate = (now.error - offers[i].error) / extra;
                    best = {layer, i};
                }
            }
        }
        improved = bestRate > 0;
        if (improved) {
            current[best.first] = best.second;
        }
    }
    return path;
}

} // namespace bitpress
