#include "engine/core/limits.h"

#include "engine/core/text.h"

#include <algorithm>

namespace bitpress {
namespace {

// Bound on the expansion ratio. Masks and labels deflate a thousandfold, so small data is exempt.
constexpr int64_t mostGrowth = 200;
constexpr int64_t bytesOfAnyGrowth = 1'000'000'000;

struct Bound {
    int64_t most;
    /// Describes the violation; its %1 is `most`.
    Message excess;
    bool inBytes = false;
};

Bound boundOf(Limit limit)
{
    switch (limit) {
    case Limit::Nesting:
        return {256, msg("it is nested more than %1 levels deep")};
    case Limit::DescriptionBytes:
        return {1'000'000'000, msg("its description takes more than %1"), true};
    case Limit::ShortDescriptionBytes:
        return {4'000'000, msg("its description takes more than %1"), true};
    case Limit::SafetensorsHeader:
        return {100'000'000, msg("its description takes more than %1"), true};
    case Limit::YamlValues:
        return {1'000'000, msg("it holds more than %1 values")};
    case Limit::PickledValues:
        return {10'000'000, msg("it holds more than %1 values")};
    case Limit::NameLength:
        return {4096, msg("it has a name of more than %1 characters")};
    case Limit::Nodes:
        return {500'000, msg("its graph has more than %1 nodes")};
    case Limit::Entries:
        return {500'000, msg("it holds more than %1 tensors or entries")};
    case Limit::Axes:
        return {64, msg("it has a tensor of more than %1 axes")};
    case Limit::Fields:
        return {1000, msg("its records have more than %1 different keys")};
    case Limit::Pixels:
        break;
    }
    return {250'000'000, msg("it has, or would be resized to, more than %1 pixels")};
}

Error beyondLimits(const std::string& where, const Message& excess)
{
    return inputError(msg("%1 is beyond Bitpress's limits: %2.").with(where, excess),
                      msg("Check that it is the right file, and where it comes from."));
}

} // namespace

bool isBeyond(Limit limit, int64_t amount)
{
    return amount > boundOf(limit).most;
}

Error beyond(Limit limit, const std::string& where)
{
    const auto [most, excess, inBytes] = boundOf(limit);
    return beyondLimits(where, inBytes ? excess.with(formatBytes(most)) : excess.with(most));
}

void requireWithin(Limit limit, int64_t amount, const std::string& where)
{
    if (isBeyond(limit, amount)) {
        throw beyond(limit, where);
    }
}

void checkExpansionRatio(int64_t storedBytes, int64_t bytes, const std::string& where)
{
    if (bytes > bytesOfAnyGrowth && bytes / mostGrowth > storedBytes) {
        throw beyondLimits(where,
                           msg("%1 of it unpack to %2, more than %3 times as much")
                               .with(formatBytes(storedBytes), formatBytes(bytes), mostGrowth));
    }
}

void checkNameLimits(const std::string& name, const std::string& where)
{
    requireWithin(Limit::NameLength, std::ssize(name), where);
    requireWithin(Limit::Nesting, std::ranges::count(name, '.'), where);
}

} // namespace bitpress
