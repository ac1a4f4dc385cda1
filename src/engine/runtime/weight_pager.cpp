#include "engine/runtime/weight_pager.h"

namespace bitpress {
namespace {

constexpr size_t mostBytesKeptInMemory = size_t{600} << 20;

} // namespace

WeightPager::WeightPager(const Weights& weights)
{
    size_t total = 0;
    for (const Weight& weight : weights) {
        const Storage extent = weight.tensor.extent();
        if (extent.mapped && m_extents.try_emplace(extent.data + extent.size, extent).second) {
            total += extent.size;
        }
    }
    if (total <= mostBytesKeptInMemory) {
        m_extents.clear();
    }
}

void WeightPager::release(const void* address) const
{
    const auto* byte = static_cast<const std::byte*>(address);
    if (const auto found = m_extents.upper_bound(byte);
        found != m_extents.end() && std::less_equal()(found->second.data, byte)) {
        found->second.release();
    }
}

} // namespace bitpress
