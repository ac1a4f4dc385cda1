#include "engine/checkpoint/integration.h"

#include <algorithm>

namespace bitpress {

const Integration* integrationOfRun(const fs::path& folder)
{
    for (const auto& [name, integration] : integrations()) {
        if (integration->isRun(folder)) {
            return integration;
        }
    }
    return nullptr;
}

const Integration* integrationOfRecipe(const fs::path& file)
{
    for (const auto& [name, integration] : integrations()) {
        if (std::ranges::count(integration->info().recipeEndings, extensionOf(file)) > 0) {
            return integration;
        }
    }
    return nullptr;
}

} // namespace bitpress
