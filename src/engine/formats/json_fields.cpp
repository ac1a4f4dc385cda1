#include "engine/formats/json_fields.h"

#include "engine/core/installation.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace bitpress {
namespace {

Json asList(const Json* value)
{
    if (value == nullptr) {
        return Json::array();
    }
    return value->is_array() ? *value : Json::array({*value});
}

} // namespace

JsonFields::JsonFields(const Json& object, std::string where,
                       const std::vector<std::string>& knownKeys)
    : m_where(std::move(where))
{
    if (!object.is_object()) {
        throw inputError(msg("%1 must be a JSON object.").with(m_where),
                         msg("Write it in braces, with keys from: %1.").with(join(knownKeys)));
    }
    for (const auto& [key, value] : object.items()) {
        const std::string& known =
            knownKeys[findChoice(knownKeys, key, Message::verbatim(m_where))];
        if (!value.is_null() && !m_values.emplace(known, &value).second) {
            throw inputError(msg("%1 has the key %2 twice.").with(m_where, known),
                             msg("Remove one of them."));
        }
    }
}

const Json* JsonFields::find(const std::string& key) const
{
    const auto found = m_values.find(key);
    return found == m_values.end() ? nullptr : found->second;
}

Error JsonFields::wrongValue(const std::string& key, const Message& expected) const
{
    const Json* value = find(key);
    return inputError(value != nullptr ? msg("%1 cannot be %2.").with(where(key), value->dump())
                                       : msg("%1 is missing.").with(where(key)),
                      msg("Give %1.").with(expected));
}

std::optional<bool> JsonFields::flag(const std::string& key) const
{
    const Json* value = find(key);
    if (value != nullptr && !value->is_boolean()) {
        throw wrongValue(key, msg("true or false, without quotes"));
    }
    return value != nullptr ? std::optional(value->get<bool>()) : std::nullopt;
}

std::optional<int64_t> JsonFields::integer(const std::string& key, int64_t min, int64_t max) const
{
    const Json* value = find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    const double real = value->is_number() ? value->get<double>() : std::nan("");
    if (real != std::floor(real) || real < static_cast<double>(min) ||
        real > static_cast<double>(max)) {
        throw wrongValue(key, msg("a whole number from %1 to %2, without quotes").with(min, max));
    }
    return static_cast<int64_t>(real);
}

std::optional<double> JsonFields::number(const std::string& key, double min, double max) const
{
    const Json* value = find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    if (!value->is_number() || value->get<double>() < min || value->get<double>() > max) {
        throw wrongValue(key, msg("a number from %1 to %2, without quotes")
                                  .with(std::format("{}", min), std::format("{}", max)));
    }
    return value->get<double>();
}

std::optional<std::string> JsonFields::text(const std::string& key) const
{
    const Json* value = find(key);
    if (value != nullptr && !value->is_string()) {
        throw wrongValue(key, msg("text in double quotes"));
    }
    return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
}

std::vector<std::string> JsonFields::texts(const std::string& key) const
{
    const Json list = asList(find(key));
    if (!std::ranges::all_of(list, &Json::is_string)) {
        throw wrongValue(key, msg("a list of texts in double quotes"));
    }
    return list;
}

std::vector<double> JsonFields::numbers(const std::string& key) const
{
    const Json list = asList(find(key));
    if (!std::ranges::all_of(list, &Json::is_number)) {
        throw wrongValue(key, msg("a list of numbers"));
    }
    return list;
}

void requireFormatVersion(const Json& object, const std::string& key, int supported,
                          const std::string& where)
{
    const auto version = object.find(key);
    if (version == object.end()) {
        return;
    }
    // A later release may write the version as a string, such as "2.1".
    const double number = version->is_string()
                              ? std::strtod(version->get<std::string>().c_str(), nullptr)
                              : (version->is_number() ? version->get<double>() : 0);
    if (number > supported) {
        throw inputError(msg("%1 has format version %2, but Bitpress %3 reads up to version %4.")
                             .with(where, version->dump(), productVersion(), supported),
                         msg("Use a newer Bitpress."));
    }
}

} // namespace bitpress
