#include "engine/formats/model_card.h"

#include "engine/formats/json_fields.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr int cardVersion = 1;
constexpr int64_t longestSide = 16384;
constexpr int64_t longestText = 1'000'000;

using Interpolation = ImagePreprocessing::Interpolation;
using Resampler = ImagePreprocessing::Resampler;

const Choices<Interpolation> interpolations{{"nearest", Interpolation::Nearest},
                                            {"bilinear", Interpolation::Bilinear},
                                            {"bicubic", Interpolation::Bicubic},
                                            {"lanczos", Interpolation::Lanczos}};
const Choices<Resampler> resamplers{
    {"pillow", Resampler::Pillow}, {"torch", Resampler::Torch}, {"opencv", Resampler::OpenCv}};

std::optional<ImageSize> readSize(const JsonFields& fields, const std::string& key)
{
    const std::vector<double> sides = fields.numbers(key);
    if (sides.empty()) {
        return std::nullopt;
    }
    if (sides.size() > 2 || std::ranges::min(sides) < 1 || std::ranges::max(sides) > longestSide) {
        throw fields.wrongValue(key, msg("[height, width] in pixels"));
    }
    return ImageSize{static_cast<int64_t>(sides.front()), static_cast<int64_t>(sides.back())};
}

TextPreprocessing readText(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where, {"max_length", "longest", "pad_id", "vocabulary"});
    TextPreprocessing text;
    text.maxLength = fields.integer("max_length", 2, longestText).value_or(text.maxLength);
    text.longest = fields.integer("longest", text.maxLength, longestText).value_or(text.maxLength);
    text.padId = fields.integer("pad_id", 0, 1'000'000'000).value_or(text.padId);
    text.vocabulary = fields.integer("vocabulary", 0, 1'000'000'000).value_or(text.vocabulary);
    return text;
}

AudioPreprocessing readAudio(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where, {"sample_rate", "normalize", "log_mel"});
    const std::optional<int64_t> rate = fields.integer("sample_rate", 1000, 384'000);
    if (!rate) {
        throw fields.wrongValue("sample_rate", msg("the rate of training, such as 16000"));
    }
    AudioPreprocessing audio{*rate, fields.flag("normalize").value_or(false)};
    if (const Json* given = fields.find("log_mel")) {
        const JsonFields lengths(*given, fields.where("log_mel"), {"window", "hop"});
        const AudioPreprocessing::LogMel usual;
        audio.logMel = {lengths.integer("window", 16, 16384).value_or(usual.window),
                        lengths.integer("hop", 1, 16384).value_or(usual.hop)};
    }
    return audio;
}

MaskSettings readMasks(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where, {"threshold", "reduce_labels"});
    return {fields.number("threshold", -1e9, 1e9).value_or(0),
            fields.flag("reduce_labels").value_or(false)};
}

} // namespace

const Choices<BoxLayout>& boxLayouts()
{
    static const Choices<BoxLayout> all{{"detr", BoxLayout::Detr},
                                        {"detr_sigmoid", BoxLayout::DetrSigmoid},
                                        {"yolo", BoxLayout::Yolo},
                                        {"yolov5", BoxLayout::YoloV5},
                                        {"yolo_end_to_end", BoxLayout::YoloEndToEnd},
                                        {"torchvision", BoxLayout::Torchvision}};
    return all;
}

ImagePreprocessing ImagePreprocessing::fromJson(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where,
                            {"short_side", "long_side", "resize", "letterbox", "interpolation",
                             "resampler", "crop", "crop_rounds_down", "scale", "mean", "std",
                             "bgr"});
    ImagePreprocessing steps;
    steps.shortSide = fields.integer("short_side", 1, longestSide);
    steps.resize = readSize(fields, "resize");
    if (steps.shortSide && steps.resize) {
        throw fields.wrongValue("resize", msg("either short_side or resize, not both"));
    }
    steps.letterbox = readSize(fields, "letterbox");
    steps.longSide = fields.integer("long_side", 1, longestSide);
    if (steps.letterbox && (steps.shortSide || steps.resize || fields.find("crop") != nullptr)) {
        throw fields.wrongValue("letterbox",
                                msg("a letterbox without short_side, resize and crop"));
    }
    if (steps.longSide && (steps.resize || steps.letterbox)) {
        throw fields.wrongValue("long_side", msg("long_side without resize and letterbox"));
    }
    steps.interpolation =
        fields.choice("interpolation", interpolations).value_or(steps.interpolation);
    steps.resampler = fields.choice("resampler", resamplers).value_or(steps.resampler);
    steps.crop = readSize(fields, "crop");
    steps.cropRoundsDown = fields.flag("crop_rounds_down").value_or(false);
    steps.scale = fields.number("scale", 1e-9, 1e9).value_or(steps.scale);
    steps.bgr = fields.flag("bgr").value_or(false);
    if (!fields.numbers("mean").empty()) {
        steps.mean = fields.numbers("mean");
    }
    if (!fields.numbers("std").empty()) {
        steps.deviation = fields.numbers("std");
    }
    if (std::ranges::min(steps.deviation) <= 0) {
        throw fields.wrongValue("std", msg("numbers above zero"));
    }
    return steps;
}

Json ImagePreprocessing::toJson() const
{
    Json json{{"interpolation", choiceName(interpolations, interpolation)},
              {"resampler", choiceName(resamplers, resampler)},
              {"crop_rounds_down", cropRoundsDown},
              {"scale", scale},
              {"mean", mean},
              {"std", deviation},
              {"bgr", bgr}};
    if (shortSide) {
        json["short_side"] = *shortSide;
    }
    if (longSide) {
        json["long_side"] = *longSide;
    }
    if (letterbox) {
        json["letterbox"] = {letterbox->height, letterbox->width};
    }
    if (resize) {
        json["resize"] = {resize->height, resize->width};
    }
    if (crop) {
        json["crop"] = {crop->height, crop->width};
    }
    return json;
}

ModelCard ModelCard::fromJson(const Json& json, const std::string& where)
{
    requireFormatVersion(json, "version", cardVersion, where);
    const JsonFields fields(json, where,
                            {"version", "task", "class_names", "class_ids", "preprocessing",
                             "preprocessing_obstacle", "text", "audio", "alphabet", "boxes",
                             "masks", "columns", "actions", "generation"});
    ModelCard card;
    card.task = fields.choice("task", tasks()).value_or(nullptr);
    card.classNames = fields.texts("class_names");
    card.columns = fields.texts("columns");
    card.classIds = fields.texts("class_ids");
    card.preprocessingObstacle = fields.text("preprocessing_obstacle").value_or("");
    if (const Json* steps = fields.find("preprocessing")) {
        card.preprocessing = ImagePreprocessing::fromJson(*steps, fields.where("preprocessing"));
    }
    if (const Json* steps = fields.find("text")) {
        card.text = readText(*steps, fields.where("text"));
    }
    if (const Json* steps = fields.find("audio")) {
        card.audio = readAudio(*steps, fields.where("audio"));
    }
    if (const Json* settings = fields.find("generation")) {
        card.generation = GenerationSettings::fromJson(*settings, fields.where("generation"));
    }
    card.alphabet = fields.texts("alphabet");
    card.boxes = fields.choice("boxes", boxLayouts());
    if (const Json* masks = fields.find("masks")) {
        card.masks = readMasks(*masks, fields.where("masks"));
    }
    if (const Json* keys = fields.find("actions")) {
        for (const Json& key : keys->is_array() ? *keys : Json::array({*keys})) {
            const std::string index = "[" + std::to_string(card.actions.size()) + "]";
            card.actions.push_back(ActionKey::fromJson(key, fields.where("actions") + index));
        }
    }
    for (const auto& [key, task] :
         {std::pair("actions", "policy"), std::pair("boxes", "detection"),
          std::pair("masks", "segmentation"), std::pair("alphabet", "speech")}) {
        if (card.task == nullptr && fields.find(key) != nullptr) {
            card.task = parseChoice(tasks(), task, {});
        }
    }
    return card;
}

Json ModelCard::toJson() const
{
    Json json{{"version", cardVersion}, {"class_names", classNames}, {"class_ids", classIds}};
    if (preprocessing) {
        json["preprocessing"] = preprocessing->toJson();
    }
    if (task != nullptr) {
        json["task"] = choiceName(tasks(), task);
    }
    if (text) {
        json["text"] = {{"max_length", text->maxLength},
                        {"longest", text->longest},
                        {"pad_id", text->padId},
                        {"vocabulary", text->vocabulary}};
    }
    if (audio) {
        json["audio"] = {{"sample_rate", audio->sampleRate}, {"normalize", audio->normalize}};
        if (const auto& logMel = audio->logMel) {
            json["audio"]["log_mel"] = {{"window", logMel->window}, {"hop", logMel->hop}};
        }
    }
    if (generation) {
        json["generation"] = generation->toJson();
    }
    if (!alphabet.empty()) {
        json["alphabet"] = alphabet;
    }
    if (boxes) {
        json["boxes"] = choiceName(boxLayouts(), *boxes);
    }
    if (masks != MaskSettings()) {
        json["masks"] = {{"threshold", masks.threshold}, {"reduce_labels", masks.reduceLabels}};
    }
    if (!columns.empty()) {
        json["columns"] = columns;
    }
    for (const ActionKey& key : actions) {
        json["actions"].push_back(key.toJson());
    }
    if (!preprocessingObstacle.empty()) {
        json["preprocessing_obstacle"] = preprocessingObstacle;
    }
    return json;
}

} // namespace bitpress
