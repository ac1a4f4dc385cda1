#include "engine/plan/delegation.h"

namespace bitpress {

int64_t Delegation::total() const
{
    int64_t count = delegated;
    for (const auto& [name, calls] : others) {
        count += calls;
    }
    return count;
}

std::vector<std::string> Delegation::slowLayers() const
{
    std::vector<std::string> slow;
    for (const auto& [name, calls] : others) {
        for (const char* word : {"convolution", "linear", "mm_"}) {
            if (name.find(word) != std::string::npos &&
                name.find("upsample") == std::string::npos) {
                slow.push_back(name + " ×" + std::to_string(calls));
            }
        }
    }
    return slow;
}

} // namespace bitpress
