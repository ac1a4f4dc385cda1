#include "engine/formats/yaml.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/text.h"

#include <nlohmann/json.hpp>
#include <yaml-cpp/yaml.h>

namespace bitpress {
namespace {

// Aliases let a short file stand for an endless tree.
constexpr int64_t mostValues = 1'000'000;
constexpr int deepestNesting = 100;

YAML::Node load(const fs::path& path)
{
    requireExists(path);
    try {
        return YAML::Load(decodeText(readFile(path)));
    } catch (const YAML::Exception& error) {
        throw inputError(
            msg("%1 is not valid YAML: %2, in line %3.").with(path, error.msg, error.mark.line + 1),
            msg("Correct that line; YAML is indented with spaces, not tabs."));
    }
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
    return node.Scalar();
}

Json convert(const YAML::Node& node, const fs::path& path, int depth, int64_t& values)
{
    if (depth > deepestNesting || ++values > mostValues) {
        throw inputError(msg("%1 is nested too deeply, or has too many values.").with(path),
                         msg("Check that it is the right file."));
    }
    if (!node.IsMap() && !node.IsSequence()) {
        return node.IsScalar() ? scalarOf(node) : Json();
    }
    Json json = node.IsMap() ? Json::object() : Json::array();
    for (const auto& entry : node) {
        if (node.IsSequence()) {
            json.push_back(convert(entry, path, depth + 1, values));
        } else if (!json.emplace(entry.first.Scalar(),
                                 convert(entry.second, path, depth + 1, values))
                        .second) {
            throw inputError(msg("%1 has the key \"%2\" twice.").with(path, entry.first.Scalar()),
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
    } else if (json.is_boolean()) {
        yaml << json.get<bool>();
    } else {
        yaml << json.dump();
    }
}

} // namespace

Json readYamlFile(const fs::path& path)
{
    int64_t values = 0;
    return convert(load(path), path, 0, values);
}

std::string yamlText(const Json& json)
{
    YAML::Emitter yaml;
    emit(yaml, json);
    return std::string(yaml.c_str()) + "\n";
}

} // namespace bitpress
