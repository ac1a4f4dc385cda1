#include "engine/data/settings.h"

#include "engine/formats/json_fields.h"

namespace bitpress {
namespace {

const std::map<std::string, std::string DataSettings::*> columnKeys{
    {"text_column", &DataSettings::textColumn},
    {"pair_column", &DataSettings::pairColumn},
    {"label_column", &DataSettings::labelColumn}};

/// Columns and classes may be given by number, with or without quotes.
std::optional<std::string> nameOrNumber(const Json& value)
{
    if (value.is_number_integer()) {
        return value.dump();
    }
    return value.is_string() ? std::optional(value.get<std::string>()) : std::nullopt;
}

} // namespace

const Choices<Numbering>& numberings()
{
    static const Choices<Numbering> all{{"from-0", Numbering::FromZero},
                                        {"from-1", Numbering::FromOne},
                                        {"sorted", Numbering::Sorted},
                                        {"names", Numbering::Names}};
    return all;
}

const Choices<UsualPreprocessing>& usualPreprocessings()
{
    static const Choices<UsualPreprocessing> all{{"imagenet", UsualPreprocessing::ImageNet},
                                                 {"plain", UsualPreprocessing::Plain},
                                                 {"yolo", UsualPreprocessing::Yolo}};
    return all;
}

ModelCard DataSettings::appliedTo(ModelCard card) const
{
    if (task != nullptr) {
        card.task = task;
    }
    if (!columns.empty()) {
        card.columns = columns;
    }
    if (preprocessing) {
        card.preprocessing = preprocessing;
        card.preprocessingObstacle.clear();
    }
    if (maxLength) {
        card.text = card.text.value_or(TextPreprocessing{.longest = *maxLength});
        if (*maxLength > card.text->longest) {
            throw inputError(msg("The model cannot take texts of %1 tokens.").with(*maxLength),
                             msg("Give a maximum length of %1 or less.").with(card.text->longest));
        }
        card.text->maxLength = *maxLength;
    }
    return card;
}

DataSettings DataSettings::withoutPaths() const
{
    DataSettings portable = *this;
    portable.images.clear();
    portable.metric.clear();
    return portable;
}

DataSettings DataSettings::fromJson(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where,
                            {"task", "text_column", "pair_column", "label_column", "labels",
                             "numbering", "columns", "encoding", "image_bits", "max_length",
                             "preprocessing", "evaluation_share", "images", "metric", "prefix"});
    DataSettings settings{.task = fields.choice("task", tasks()).value_or(nullptr)};
    for (const auto& [key, member] : columnKeys) {
        if (const Json* value = fields.find(key)) {
            if (!nameOrNumber(*value)) {
                throw fields.wrongValue(key, msg("a column's title or number"));
            }
            settings.*member = *nameOrNumber(*value);
        }
    }
    if (const Json* labels = fields.find("labels")) {
        for (const auto& [label, target] : labels->items()) {
            if (!labels->is_object() || !nameOrNumber(target)) {
                throw fields.wrongValue("labels", msg("an object from your labels to classes"));
            }
            settings.labels[label] = *nameOrNumber(target);
        }
    }
    settings.numbering = fields.choice("numbering", numberings());
    settings.columns = fields.texts("columns");
    settings.encoding = fields.text("encoding").value_or("");
    settings.prefix = fields.text("prefix").value_or("");
    settings.images = fields.text("images").value_or("");
    settings.metric = fields.text("metric").value_or("");
    settings.imageBits = fields.integer("image_bits", 8, 16);
    settings.maxLength = fields.integer("max_length", 2, 1'000'000);
    settings.evaluationShare =
        fields.number("evaluation_share", 0.01, 0.99).value_or(settings.evaluationShare);
    if (const Json* steps = fields.find("preprocessing"); steps != nullptr && steps->is_string()) {
        settings.usualPreprocessing = fields.choice("preprocessing", usualPreprocessings());
    } else if (steps != nullptr) {
        settings.preprocessing =
            ImagePreprocessing::fromJson(*steps, fields.where("preprocessing"));
    }
    return settings;
}

Json DataSettings::toJson() const
{
    Json json{{"evaluation_share", evaluationShare}};
    for (const auto& [key, member] : columnKeys) {
        if (!(this->*member).empty()) {
            json[key] = this->*member;
        }
    }
    if (task != nullptr) {
        json["task"] = choiceName(tasks(), task);
    }
    if (!labels.empty()) {
        json["labels"] = labels;
    }
    if (numbering) {
        json["numbering"] = choiceName(numberings(), *numbering);
    }
    if (!columns.empty()) {
        json["columns"] = columns;
    }
    for (const auto& [key, text] : {std::pair("encoding", encoding), std::pair("images", images),
                                    std::pair("metric", metric), std::pair("prefix", prefix)}) {
        if (!text.empty()) {
            json[key] = text;
        }
    }
    if (imageBits) {
        json["image_bits"] = *imageBits;
    }
    if (usualPreprocessing) {
        json["preprocessing"] = choiceName(usualPreprocessings(), *usualPreprocessing);
    }
    if (maxLength) {
        json["max_length"] = *maxLength;
    }
    if (preprocessing) {
        json["preprocessing"] = preprocessing->toJson();
    }
    return json;
}

} // namespace bitpress
