// docs/recipe.schema.json against the reader of recipes.

#include "engine/recipe/presets.h"
#include "support/support.h"

#include <nlohmann/json.hpp>

using namespace bitpress;
using namespace bitpress::test;

namespace {

using Pointer = Json::json_pointer;

/// Each rule of the schema, by the place in a recipe that it is for. A list's is its first item's.
void collect(const Json& schema, const Json& given, const Pointer& place,
             std::multimap<std::string, Json>& rules)
{
    const Json& rule = given.contains("$ref")
                           ? schema.at(Pointer(given["$ref"].get<std::string>().substr(1)))
                           : given;
    rules.emplace(place.to_string(), rule);
    for (const Json& form : rule.value("anyOf", Json::array())) {
        collect(schema, form, place, rules);
    }
    if (rule.contains("items")) {
        collect(schema, rule["items"], place / 0, rules);
    }
    const Json properties = rule.value("properties", Json::object());
    for (const auto& [key, property] : properties.items()) {
        collect(schema, property, place / key, rules);
    }
}

std::multimap<std::string, Json> rulesOfSchema()
{
    const Json schema = readJsonFile(fixture("recipe.schema.json"));
    std::multimap<std::string, Json> rules;
    collect(schema, schema, Pointer(), rules);
    return rules;
}

bool reads(const std::string& place, const Json& value)
{
    Json recipe = Json::object();
    const Pointer pointer(place);
    if (place.find("/pruning/0/") != std::string::npos) {
        recipe[pointer.parent_pointer()] = {{"method", "structured"}, {"amount", 0.5}};
    }
    recipe[pointer] = value;
    try {
        Recipe::fromJson(recipe, "");
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

class SchemaTest : public QObject {
    Q_OBJECT

private slots:
    void itsChoicesAndBoundsAreTheReaders()
    {
        int tried = 0;
        for (const auto& [place, rule] : rulesOfSchema()) {
            Json allowed = rule.value("enum", Json::array());
            if (rule.value("type", Json()) == "boolean") {
                allowed = {true, false};
            }
            for (const auto& [bound, step] : {std::pair("minimum", -1), std::pair("maximum", 1)}) {
                if (rule.contains(bound)) {
                    allowed.push_back(rule[bound]);
                    QVERIFY2(!reads(place, rule[bound].get<int64_t>() + step), place.c_str());
                }
            }
            for (const Json& value : allowed) {
                QVERIFY2(reads(place, value), (place + " = " + value.dump()).c_str());
                ++tried;
            }
        }
        QVERIFY(tried > 80);
        QVERIFY(reads("/$schema", "recipe.schema.json"));
    }

    void itKnowsEverythingThatIsWritten()
    {
        const auto rules = rulesOfSchema();
        const auto choicesAt = [&](const char* place) {
            return rules.find(place)->second.at("enum").size();
        };
        QCOMPARE(choicesAt("/targets/0/scheme"), schemes().size());
        QCOMPARE(choicesAt("/targets/0/backend"), quantizers().size());
        QCOMPARE(choicesAt("/data/task"), tasks().size());
        QCOMPARE(choicesAt("/repair/0"), algorithms().size());

        const Json given = Json::parse(R"({"observer": {"percentile": 99}, "repair": ["gptq"],
            "raised": [{"path": "head"}],
            "targets": [{"backend": "xnnpack", "preparation": {"fold_batch_norm": false},
                         "pruning": [{"method": "structured", "amount": 0.5}]}],
            "data": {"text_column": 1, "pair_column": 2, "label_column": 3, "max_length": 8,
                     "numbering": "sorted", "columns": ["a"], "encoding": "gbk", "image_bits": 12,
                     "task": "embedding",
                     "preprocessing": {"short_side": 4}}})");
        const Json written = Recipe::fromJson(given, "").toJson().flatten();
        for (const auto& [place, value] : written.items()) {
            QVERIFY2(rules.contains(place), place.c_str());
        }
    }
};

const Registration registeredSchemaTest(create<SchemaTest>);

#include "schema_test.moc"
