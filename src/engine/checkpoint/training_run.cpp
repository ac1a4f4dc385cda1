#include "engine/checkpoint/training_run.h"

#include "engine/core/text.h"

namespace bitpress {

std::string describe(const std::vector<SpaceEntry>& space)
{
    std::vector<std::string> parts;
    parts.reserve(space.size());
    for (const auto& [key, kind, shape] : space) {
        parts.push_back(join({key, "(" + kind + ")", formatShape(shape)}, " "));
    }
    return join(parts);
}

} // namespace bitpress
