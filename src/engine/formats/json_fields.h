#pragma once

#include "engine/core/choices.h"
#include "engine/core/error.h"
#include "engine/core/json.h"

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// Reads a JSON object that a person wrote. Keys match in any letter case, null counts as absent,
/// and an unknown key or a value of the wrong type is an error that says where it is.
class JsonFields {
public:
    /// `where` names the object in errors: "recipe.json: targets[0]".
    JsonFields(const Json& object, std::string where, const std::vector<std::string>& knownKeys);

    const Json* find(const std::string& key) const;
    std::string where(const std::string& key) const { return m_where + ": " + key; }
    Error wrongValue(const std::string& key, const Message& expected) const;

    std::optional<bool> flag(const std::string& key) const;
    std::optional<int64_t> integer(const std::string& key, int64_t min, int64_t max) const;
    std::optional<double> number(const std::string& key, double min, double max) const;
    std::optional<std::string> text(const std::string& key) const;
    /// These two take a single value as a list of one.
    std::vector<std::string> texts(const std::string& key) const;
    std::vector<double> numbers(const std::string& key) const;

    template <typename T>
    std::optional<T> choice(const std::string& key, const Choices<T>& choices) const
    {
        const std::optional<std::string> word = text(key);
        if (!word) {
            return std::nullopt;
        }
        return parseChoice(choices, *word, Message::verbatim(where(key)));
    }

private:
    std::string m_where;
    std::map<std::string, const Json*> m_values;
};

/// Throws if the format version under `key` is above `supported`. Call before reading other keys.
void requireFormatVersion(const Json& object, const std::string& key, int supported,
                          const std::string& where);

} // namespace bitpress
