#include "engine/tasks/embedding/neighbour_pool.h"

#include "engine/core/lanes.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr size_t neighbourCount = 10;
constexpr size_t mostMembers = 4096;
/// Cosines this close are a tie, as between copies of one text.
constexpr float tie = 1e-5F;

BITPRESS_VECTORIZED float dotProduct(const float* first, const float* second, size_t size)
{
    FloatLanes sums{};
    for (size_t i = 0; i < size; i += laneCount) {
        sums += loadLanes(first + i, size - i) * loadLanes(second + i, size - i);
    }
    float sum = 0;
    for (size_t lane = 0; lane < laneCount; ++lane) {
        sum += sums[lane];
    }
    return sum;
}

} // namespace

void NeighbourPool::Nearest::offer(size_t position, float expected, float actual)
{
    for (const auto& [list, own] :
         {std::pair(&reference, expected), std::pair(&candidate, actual)}) {
        if (list->size() < neighbourCount || own > list->back().own) {
            list->insert(std::ranges::upper_bound(*list, own, std::greater(), &Neighbour::own),
                         {static_cast<int32_t>(position), own, expected});
            list->resize(std::min(list->size(), neighbourCount));
        }
    }
}

void NeighbourPool::add(const std::vector<float>& expected, const std::vector<float>& actual)
{
    const size_t width = expected.size();
    const size_t position = m_nearest.size();
    m_nearest.emplace_back();
    for (size_t member = 0; member < std::min(position, mostMembers); ++member) {
        const float before = dotProduct(expected.data(), &m_expected[member * width], width);
        const float after = dotProduct(actual.data(), &m_actual[member * width], width);
        m_nearest[position].offer(member, before, after);
        if (position < mostMembers) {
            m_nearest[member].offer(position, before, after);
        }
    }
    if (position < mostMembers) {
        m_expected.insert(m_expected.end(), expected.begin(), expected.end());
        m_actual.insert(m_actual.end(), actual.begin(), actual.end());
    }
}

std::vector<Neighbours> NeighbourPool::neighbours() const
{
    std::vector<Neighbours> all;
    if (m_nearest.size() <= 2 * neighbourCount) {
        return all;
    }
    for (const auto& [reference, candidate] : m_nearest) {
        Neighbours& lists = all.emplace_back();
        std::ranges::transform(reference, std::back_inserter(lists.reference),
                               &Neighbour::position);
        std::ranges::transform(candidate, std::back_inserter(lists.candidate),
                               &Neighbour::position);
        const float least = reference.back().own - tie;
        const auto kept = std::ranges::count_if(candidate, [least](const Neighbour& neighbour) {
            return neighbour.reference >= least;
        });
        lists.overlap = static_cast<double>(kept) / neighbourCount;
    }
    return all;
}

} // namespace bitpress
