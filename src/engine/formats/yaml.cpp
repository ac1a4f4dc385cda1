#include "engine/formats/yaml.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/core/unicode.h"

#include <nlohmann/json.hpp>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <bit>

namespace bitpress {
namespace {

YAML::Node load(const fs::path& path)
{
    const std::string text = decodeText(readFile(path), path);
    requireWithin(Limit::ShortDescriptionBytes, std::ssize(text), path.string());
    try {
        return YAML::Load(text);
    } catch (const YAML::DeepRecursion&) {
        throw beyond(Limit::Nesting, path.string());
    } catch (const YAML::Exception& error) {
        throw inputError(
            msg("%1 is not valid YAML: %2, in line %3.").with(path, error.msg, error.mark.line + 1),
            msg("Correct that line; YAML is indented with spaces, not tabs."));
    }
}

/// yaml-cpp gives the escapes \_ and \N, which PyYAML writes, as single bytes of Latin-1.
std::string textOf(const YAML::Node& node)
{
    std::string text;
    int owed = 0; // the continuation bytes that are still to come
    for (const char byte : node.Scalar()) {
        const int ones = std::countl_one(static_cast<unsigned char>(byte));
        if (ones == 1 && owed == 0) {
            text += '\xc2';
        }
        owed = std::max((ones == 1 ? owed : ones) - 1, 0);
        text += byte;
    }
    return text;
}

Json scalarOf(const YAML::Node& node)
{
    if (node.Tag() != "!") { // not quoted
        const std::string word = toLower(node.Scalar());
        if (word == "true" || word == "false") {
            return word == "true";
        }
        if (Json number = Json::parse(word, nullptr, false); number.is_number()) {
            return number;
        }
        if (double real = 0; YAML::convert<double>::decode(node, real)) { // such as ".5"
            return real;
        }
    }
    return textOf(node);
}

/// Totals after alias expansion, since aliases let a short file expand into a huge tree.
struct Totals {
    int64_t values = 0;
    int64_t textBytes = 0;
};

Json convert(const YAML::Node& node, const fs::path& path, int depth, Totals& totals)
{
    requireWithin(Limit::Nesting, depth, path.string());
    requireWithin(Limit::YamlValues, ++totals.values, path.string());
    requireWithin(Limit::ShortDescriptionBytes, totals.textBytes += std::ssize(node.Scalar()),
                  path.string());
    if (!node.IsMap() && !node.IsSequence()) {
        return node.IsScalar() ? scalarOf(node) : Json();
    }
    Json json = node.IsMap() ? Json::object() : Json::array();
    for (const auto& entry : node) {
        totals.textBytes += node.IsMap() ? std::ssize(entry.first.Scalar()) : 0;
        if (node.IsSequence()) {
            json.push_back(convert(entry, path, depth + 1, totals));
        } else if (!json.emplace(textOf(entry.first),
                                 convert(entry.second, path, depth + 1, totals))
                        .second) {
            throw inputError(msg("%1 has the key \"%2\" twice.").with(path, textOf(entry.first)),
                             msg("Remove one of them."));
        }
    }
    return json;
}

void emit(YAML::Emitter& yaml, const Json& json)
{
    if (json.is_string()) {
        yaml << YAML::DoubleQuoted << json.get<std::string>(); // a module may be called 0 or "no"
    } else if (json.is_object()) {
        yaml << YAML::BeginMap;
        for (const auto& [key, value] : json.items()) {
            emit(yaml << YAML::Key << key << YAML::Value, value);
        }
        yaml << YAML::EndMap;
    } else if (json.is_array()) {
        yaml << YAML::BeginSeq;
        for (const Json& item : json) {
            emit(yaml, item);
        }
        yaml << YAML::EndSeq;
    } else if (json.is_null()) {
        yaml << YAML::Null;
    } else if (json.is_boolean()) {
        yaml << json.get<bool>();
    } else {
        yaml << json.dump();
    }
}

void emitEdited(YAML::Emitter& yaml, const YAML::Node& node, const std::string& key,
                const YamlEdit& edit)
{
    if (node.IsMap()) {
        yaml << YAML::BeginMap;
        for (const auto& entry : node) {
            emitEdited(yaml << YAML::Key, entry.first, "", edit);
            emitEdited(yaml << YAML::Value, entry.second, textOf(entry.first), edit);
        }
        yaml << YAML::EndMap;
    } else if (node.IsSequence()) {
        yaml << YAML::BeginSeq;
        for (const auto& item : node) {
            emitEdited(yaml, item, key, edit);
        }
        yaml << YAML::EndSeq;
    } else if (const auto text = node.IsScalar() ? edit(key, textOf(node)) : std::nullopt) {
        const bool isQuoted = node.Tag() == "!" || *text != textOf(node);
        (isQuoted ? yaml << YAML::DoubleQuoted : yaml) << *text;
    } else {
        yaml << YAML::Null;
    }
}

} // namespace

std::string editedYaml(const fs::path& path, const YamlEdit& edit)
{
    readYamlFile(path); // checks the limits, with aliases expanded
    YAML::Emitter yaml;
    emitEdited(yaml, load(path), "", edit);
    return std::string(yaml.c_str()) + "\n";
}

Json readYamlFile(const fs::path& path)
{
    Totals totals;
    return convert(load(path), path, 0, totals);
}

std::string yamlText(const Json& json)
{
    YAML::Emitter yaml;
    emit(yaml, json);
    return std::string(yaml.c_str()) + "\n";
}

} // namespace bitpress
