#include "engine/formats/pt2/graph_json.h"
#include "engine/formats/pt2/inert_text.h"
#include "engine/formats/pt2/schema.h"

#include <nlohmann/json.hpp>

namespace bitpress::pt2 {
namespace {

constexpr int protocol = 1;
constexpr std::string_view dictType = "builtins.dict";
constexpr std::string_view namedTupleType = "collections.namedtuple";

bool isSequence(const std::string& type)
{
    return type == "builtins.tuple" || type == "builtins.list" ||
           type == "torch.fx.immutable_collections.immutable_list";
}

/// The keys in a pytree context. A mapping's context is its keys as a JSON string; a dataclass's is
/// [present, absent] fields; a defaultdict's also names a factory, which must be dropped.
Json keysIn(const Json& context, bool& keepsClass, const std::string& where)
{
    if (context.is_object()) {
        return context.at("dict_context");
    }
    Json keys = parseStoredJson(context.get<std::string>(), where);
    keepsClass = !keys.is_array() || keys.empty() || !keys[0].is_array();
    return keepsClass ? keys : keys[0];
}

Nesting readLevel(const Json& json, bool plainMappings, const std::string& where)
{
    Nesting nesting;
    if (json.at("type").is_null()) {
        return nesting;
    }
    nesting.type = inertDottedName(json.at("type"));
    for (const Json& child : json.at("children_spec")) {
        nesting.children.push_back(readLevel(child, plainMappings, where));
    }
    if (nesting.type == namedTupleType) {
        nesting.tupleName = inertLabel(json.at("context"));
        return nesting;
    }
    if (isSequence(nesting.type)) {
        return nesting;
    }

    bool keepsClass = false;
    const Json keys = keysIn(json.at("context"), keepsClass, where);
    if (!keys.is_array() || keys.size() != nesting.children.size()) {
        throw Unsupported("inputs or outputs of the class " + nesting.type);
    }
    for (const Json& key : keys) {
        if (!key.is_string() && !key.is_number_integer()) {
            throw Unsupported("dictionary keys other than text and integers");
        }
        nesting.keys.push_back(key.is_string() ? Nesting::Key(inertLabel(key))
                                               : Nesting::Key(key.get<int64_t>()));
    }
    if (!keepsClass || (plainMappings && nesting.type != "collections.OrderedDict")) {
        nesting.type = dictType;
    }
    return nesting;
}

Json writeLevel(const Nesting& nesting)
{
    Json json{{"type", nullptr}, {"context", nullptr}, {"children_spec", Json::array()}};
    if (nesting.type.empty()) {
        return json;
    }
    json["type"] = nesting.type;
    for (const Nesting& child : nesting.children) {
        json["children_spec"].push_back(writeLevel(child));
    }
    Json keys = isSequence(nesting.type) ? Json() : Json::array();
    for (const Nesting::Key& key : nesting.keys) {
        std::visit([&](const auto& value) { keys.push_back(value); }, key);
    }
    json["context"] = nesting.type == namedTupleType ? nesting.tupleName : keys.dump();
    return json;
}

} // namespace

Nesting readNesting(const std::string& text, bool plainMappings, const std::string& where)
{
    return readLevel(parseStoredJson(text, where).at(1), plainMappings, where);
}

std::string writeNesting(const Nesting& nesting)
{
    return Json::array({protocol, writeLevel(nesting)}).dump();
}

} // namespace bitpress::pt2
