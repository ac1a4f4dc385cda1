#include "engine/recipe/algorithm.h"

#include <algorithm>
#include <ranges>

namespace bitpress {

bool InTableOrder::operator()(const Algorithm* first, const Algorithm* second) const
{
    const auto all = std::views::values(algorithms());
    return std::ranges::find(all, first) < std::ranges::find(all, second);
}

bool isSlow(const Algorithm* algorithm)
{
    return algorithm->info().isSlow;
}

bool learns(const Algorithm* algorithm)
{
    return algorithm->info().learningShare > 0;
}

Repairs thoroughRepairs()
{
    Repairs usual;
    for (const auto& [name, algorithm] : algorithms()) {
        if (!algorithm->info().isOptIn) {
            usual.insert(algorithm);
        }
    }
    return usual;
}

Repairs quickRepairs()
{
    Repairs quick = thoroughRepairs();
    std::erase_if(quick, isSlow);
    return quick;
}

} // namespace bitpress
