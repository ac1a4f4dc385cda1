#include "fuzz/json_mutator.h"

#include "engine/core/error.h"
#include "engine/core/json.h"

#include <nlohmann/json.hpp>

namespace bitpress::fuzz {
namespace {

/// A value, with the key that it or its list lies under.
struct Place {
    Json* value;
    std::string_view key;
};

void collect(Json& value, std::string_view key, std::vector<Place>& places)
{
    places.push_back({&value, key});
    for (auto child = value.begin(); value.is_structured() && child != value.end(); ++child) {
        collect(*child, value.is_object() ? std::string_view(child.key()) : key, places);
    }
}

const Json& oddValues()
{
    static const Json all = Json::parse(R"([null, true, false, [], {}, [[]], "", ".", "..", "a.b",
        "/", "\u0000", "\n", "NaN", "-Infinity", 0, 1, 2, 3, -1, -2, 63, 65, 255, 65536, 0.5, -0.5,
        1e-320, 1e300, -1e300, 2147483647, 2147483648, -2147483649, 4611686018427387904,
        9223372036854775807, -9223372036854775808, 18446744073709551615])");
    return all;
}

void mutate(Json& root, std::mt19937& random)
{
    std::vector<Place> places;
    collect(root, "", places);
    const auto pick = [&](const auto& all) -> const auto& { return all[random() % all.size()]; };
    const Place chosen = pick(places);
    Json& value = *chosen.value;
    const unsigned way = random() % 8;
    if (way < 2 && value.is_structured() && !value.empty()) {
        value.erase(std::next(value.begin(), static_cast<ptrdiff_t>(random() % value.size())));
    } else if (way == 2 && value.is_array() && !value.empty()) {
        value.push_back(Json(pick(value)));
    } else if (way < 3 && value.is_number_integer()) {
        value = static_cast<int>(random() % 20) - 4;
    } else if (way < 6) { // one of its like is the most likely to be believed
        std::erase_if(places, [&](const Place& other) { return other.key != chosen.key; });
        value = Json(*pick(places).value);
    } else {
        value = Json(way == 6 || random() % 2 == 0 ? pick(oddValues()) : *pick(places).value);
    }
}

} // namespace

std::optional<std::string> mutatedJson(std::string_view text, std::mt19937& random)
{
    if (!text.starts_with('{')) {
        return std::nullopt;
    }
    try {
        Json json = parseJson(std::string(text), "");
        for (unsigned count = 1 + (random() % 2); count > 0; --count) {
            mutate(json, random);
        }
        return json.dump();
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace bitpress::fuzz
