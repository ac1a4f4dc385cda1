#include "engine/formats/model_card.h"

#include "engine/formats/json_fields.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr int formatVersion = 1;
constexpr int64_t longestSide = 16384;

using Interpolation = ImagePreprocessing::Interpolation;
using Resampler = ImagePreprocessing::Resampler;

const Choices<Interpolation> interpolations{{"nearest", Interpolation::Nearest},
                                            {"bilinear", Interpolation::Bilinear},
                                            {"bicubic", Interpolation::Bicubic},
                                            {"lanczos", Interpolation::Lanczos}};
const Choices<Resampler> resamplers{{"pillow", Resampler::Pillow}, {"torch", Resampler::Torch}};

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

ImagePreprocessing readPreprocessing(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where,
                            {"short_side", "resize", "interpolation", "resampler", "crop",
                             "crop_rounds_down", "scale", "mean", "std", "bgr"});
    ImagePreprocessing steps;
    steps.shortSide = fields.integer("short_side", 1, longestSide);
    steps.resize = readSize(fields, "resize");
    if (steps.shortSide && steps.resize) {
        throw fields.wrongValue("resize", msg("either short_side or resize, not both"));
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

Json writePreprocessing(const ImagePreprocessing& steps)
{
    Json json{{"interpolation", choiceName(interpolations, steps.interpolation)},
              {"resampler", choiceName(resamplers, steps.resampler)},
              {"crop_rounds_down", steps.cropRoundsDown},
              {"scale", steps.scale},
              {"mean", steps.mean},
              {"std", steps.deviation},
              {"bgr", steps.bgr}};
    if (steps.shortSide) {
        json["short_side"] = *steps.shortSide;
    }
    if (steps.resize) {
        json["resize"] = {steps.resize->height, steps.resize->width};
    }
    if (steps.crop) {
        json["crop"] = {steps.crop->height, steps.crop->width};
    }
    return json;
}

} // namespace

ModelCard ModelCard::fromJson(const Json& json, const std::string& where)
{
    requireFormatVersion(json, "version", formatVersion, where);
    const JsonFields fields(
        json, where,
        {"version", "class_names", "class_ids", "preprocessing", "preprocessing_obstacle"});
    ModelCard card;
    card.classNames = fields.texts("class_names");
    card.classIds = fields.texts("class_ids");
    card.preprocessingObstacle = fields.text("preprocessing_obstacle").value_or("");
    if (const Json* steps = fields.find("preprocessing")) {
        card.preprocessing = readPreprocessing(*steps, fields.where("preprocessing"));
    }
    return card;
}

Json ModelCard::toJson() const
{
    Json json{{"version", formatVersion}, {"class_names", classNames}, {"class_ids", classIds}};
    if (preprocessing) {
        json["preprocessing"] = writePreprocessing(*preprocessing);
    }
    if (!preprocessingObstacle.empty()) {
        json["preprocessing_obstacle"] = preprocessingObstacle;
    }
    return json;
}

} // namespace bitpress
