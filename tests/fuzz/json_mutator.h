#pragma once

#include <optional>
#include <random>
#include <string>
#include <string_view>

namespace bitpress::fuzz {

/// Changing bytes seldom leaves JSON valid, so this changes values: it drops, repeats, swaps or
/// replaces a few. Nothing if the text is not a JSON object.
std::optional<std::string> mutatedJson(std::string_view text, std::mt19937& random);

} // namespace bitpress::fuzz
