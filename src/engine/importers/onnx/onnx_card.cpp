#include "engine/importers/onnx/onnx_card.h"

#include "engine/checkpoint/kinds.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/onnx_tensors.h"

#include <nlohmann/json.hpp>
#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace bitpress {
namespace {

constexpr int64_t usualTextLength = 512;
constexpr int64_t lengthOfPassages = 384;  // as SQuAD's models are trained
constexpr int64_t lengthOfWindows = 256;   // a language model's scores take 50 MB at this length
constexpr int64_t convNextWarpsFrom = 384; // pixels; from this size on its processor does not crop

/// An empty object if the folder has no such file.
Json settingsIn(const fs::path& folder, const char* name)
{
    const fs::path file = memberOf(folder, name);
    const Json settings = fs::exists(file) ? readJsonFile(file) : Json();
    return settings.is_object() ? settings : Json::object();
}

template <typename T>
T settingOr(const Json& settings, const char* key, const T& fallback)
{
    return settings.contains(key) && !settings[key].is_null() ? settings[key].get<T>() : fallback;
}

std::string taskOfConfiguration(const Json& config, const Signature& signature)
{
    static const std::vector<std::pair<std::string_view, const char*>> byEnding{
        {"ForTokenClassification", "token_classification"},
        {"ForMaskedLM", "token_classification"},
        {"Classification", "classification"},
        {"ForQuestionAnswering", "question_answering"},
        {"ForObjectDetection", "detection"},
        {"ForSemanticSegmentation", "segmentation"},
        {"ForCausalLM", "language_model"},
        {"LMHeadModel", "language_model"},
        {"ForCTC", "speech"}};
    // The same configuration serves a file that was exported without the head.
    if (signature.outputs.at(0) == "last_hidden_state" ||
        signature.outputs[0] == "token_embeddings" ||
        signature.outputs[0] == "sentence_embedding") {
        return signature.inputNamed("input_values") ? "other" : "embedding";
    }
    const std::string name = join(settingOr(config, "architectures", std::vector<std::string>()));
    const auto found =
        std::ranges::find_if(byEnding, [&](auto& entry) { return name.ends_with(entry.first); });
    if (found == byEnding.end() || found->second != std::string_view("classification")) {
        return found == byEnding.end() ? "other" : found->second;
    }
    const std::string problem = settingOr(config, "problem_type", std::string());
    if (problem == "regression" || config.value("id2label", Json()).size() == 1) {
        return "regression";
    }
    return problem == "multi_label_classification" ? "other" : "classification";
}

Json textStepsOf(const fs::path& folder, const Json& config, const std::string& task)
{
    constexpr double unlimited = 1e6;
    const int64_t padId = std::max<int64_t>(settingOr<int64_t>(config, "pad_token_id", 0), 0);
    // RoBERTa's family counts positions from after the padding token's id.
    const std::string family = settingOr(config, "model_type", std::string());
    const bool skips =
        family.find("roberta") != std::string::npos || family == "camembert" || family == "mpnet";
    const auto longest = static_cast<int64_t>(
        std::clamp(std::min(settingOr(settingsIn(folder, "tokenizer_config.json"),
                                      "model_max_length", unlimited),
                            settingOr(config, "max_position_embeddings",
                                      settingOr(config, "n_positions", unlimited)) -
                                (skips ? static_cast<double>(padId) + 1 : 0)),
                   1.0, unlimited));
    const int64_t usual =
        settingOr(settingsIn(folder, "sentence_bert_config.json"), "max_seq_length",
                  task == "question_answering" ? lengthOfPassages
                  : task == "language_model"   ? lengthOfWindows
                                               : usualTextLength);
    return {{"max_length", std::min(usual, longest)},
            {"longest", longest},
            {"pad_id", padId},
            {"vocabulary", settingOr<int64_t>(config, "vocab_size", 0)}};
}

/// Older configurations give a size as one number, which for some processors is the shorter side.
Json geometryOf(const Json& processor)
{
    const auto sidesOf = [](const Json& size) {
        return size.is_number() ? Json{size, size} : Json{size.at("height"), size.at("width")};
    };
    const Json size = processor.value("size", Json());
    const bool crops = settingOr(processor, "do_center_crop", false);
    const double share = settingOr(processor, "crop_pct", 0.0);
    const Json shorter = size.is_number() && (crops || share > 0)
                             ? size
                             : (size.is_object() ? size.value("shortest_edge", Json()) : Json());
    Json steps = Json::object();
    if (!settingOr(processor, "do_resize", true) || size.is_null()) {
        return crops ? Json{{"crop", sidesOf(processor.at("crop_size"))}} : steps;
    }
    if (shorter.is_null()) {
        steps["resize"] = sidesOf(size);
    } else if (share <= 0) {
        steps["short_side"] = shorter;
        if (size.contains("longest_edge")) {
            steps["long_side"] = size["longest_edge"];
        }
    } else if (shorter >= convNextWarpsFrom) {
        steps["resize"] = sidesOf(shorter);
    } else {
        steps = {{"short_side", std::floor(shorter.get<double>() / share)},
                 {"crop", sidesOf(shorter)}};
    }
    if (crops) {
        steps["crop"] = sidesOf(processor.at("crop_size"));
    }
    return steps;
}

Json imageStepsOf(const Json& processor)
{
    static const std::map<int, const char*> byPillowsNumber{
        {0, "nearest"}, {1, "lanczos"}, {2, "bilinear"}, {3, "bicubic"}};
    const auto resample = byPillowsNumber.find(settingOr(processor, "resample", 2));
    Json steps = geometryOf(processor);
    steps["interpolation"] = resample != byPillowsNumber.end() ? resample->second : "bilinear";
    steps["crop_rounds_down"] = true;
    steps["bgr"] = settingOr(processor, "do_flip_channel_order", false);
    steps["scale"] = settingOr(processor, "do_rescale", true)
                         ? settingOr(processor, "rescale_factor", 1.0 / 255)
                         : 1.0;
    if (settingOr(processor, "do_normalize", true) && processor.contains("image_mean")) {
        steps["mean"] = processor["image_mean"];
        steps["std"] = processor.at("image_std");
    }
    return steps;
}

/// What each class of a CTC head writes, from a vocabulary of single letters.
Json alphabetOf(const fs::path& folder, const Json& config)
{
    std::vector<std::string> letters(
        std::clamp<int64_t>(settingOr<int64_t>(config, "vocab_size", 0), 0, 1 << 16));
    const Json vocabulary = settingsIn(folder, "vocab.json");
    for (const auto& [token, id] : vocabulary.items()) {
        const bool isSpecial = token.size() > 2 && (token[0] == '<' || token[0] == '[');
        if (id.is_number_unsigned() && id < letters.size() && !isSpecial) {
            letters[id.get<size_t>()] = token == "|" ? " " : token;
        }
    }
    return letters;
}

Json cardOfRepository(const fs::path& folder, const Json& config, const Signature& signature)
{
    const std::string task = taskOfConfiguration(config, signature);
    const Json processor = settingsIn(folder, "preprocessor_config.json");
    const Json labels = config.value("id2label", Json::object());
    Json card{{"task", task}};
    for (size_t id = 0; task != "embedding" && task != "regression" && id < labels.size(); ++id) {
        card["class_names"].push_back(labels.value(std::to_string(id), std::to_string(id)));
    }
    if (signature.inputNamed("input_ids")) {
        card["text"] = textStepsOf(folder, config, task);
    } else if (signature.inputNamed("pixel_values") && !processor.empty()) {
        card["preprocessing"] = imageStepsOf(processor);
    } else if (signature.inputNamed("input_values") && !processor.empty()) {
        card["audio"] = {{"sample_rate", processor.at("sampling_rate")},
                         {"normalize", settingOr(processor, "do_normalize", false)}};
    }
    if (task == "speech") {
        card["alphabet"] = alphabetOf(folder, config);
    } else if (task == "segmentation") {
        card["masks"] = {
            {"reduce_labels", settingOr(processor, "do_reduce_labels",
                                        settingOr(processor, "reduce_labels", false))}};
    } else if (task == "detection" && !signature.outputForms[0].axes.empty()) {
        // Only a softmax has a further class, for no object.
        card["boxes"] =
            signature.outputForms[0].axes.back().min > std::ssize(labels) ? "detr" : "detr_sigmoid";
    }
    return card;
}

/// Ultralytics writes Python's literals, which for these values are YAML too.
Json cardOfUltralytics(std::map<std::string, std::string> metadata)
{
    const bool classifies = metadata["task"] == "classify";
    const auto sides = YAML::Load(metadata["imgsz"]).as<std::array<int64_t, 2>>();
    Json card{{"task", classifies ? "classification"
                                  : (metadata["task"] == "detect" ? "detection" : "other")}};
    for (const auto& entry : YAML::Load(metadata["names"])) {
        card["class_names"].push_back(entry.second.as<std::string>());
    }
    card["preprocessing"] = classifies ? Json{{"short_side", sides[0]}, {"crop", sides}}
                                       : Json{{"letterbox", sides}, {"resampler", "opencv"}};
    return card;
}

} // namespace

std::optional<ModelCard> cardOfOnnx(const fs::path& file, const Signature& signature)
{
    const fs::path folder = repositoryOf(file);
    std::map<std::string, std::string> metadata;
    const onnx::ModelProto model = readOnnxModel(file, [](const OnnxTensor&) {});
    for (const onnx::StringStringEntryProto& entry : model.metadata_props()) {
        metadata[entry.key()] = entry.value();
    }
    const bool isYolo = metadata["author"] == "Ultralytics" && metadata.contains("imgsz");
    const Json config = jsonObjectIn(memberOf(folder, "config.json"));
    const bool hasUsualInputs = std::ranges::any_of(
        std::array{"input_ids", "pixel_values", "input_values"},
        [&](const char* name) { return signature.inputNamed(name).has_value(); });
    if (!isYolo && (!config.contains("model_type") || !hasUsualInputs || signature.generates ||
                    signature.outputs.empty())) {
        return std::nullopt;
    }
    const fs::path origin = isYolo ? file : folder;
    const auto unusual = [&](const std::exception& error) {
        return inputError(
            msg("The task or the preprocessing that %1 states cannot be read.").with(origin),
            msg("Put a model card beside the file, as %1.")
                .with(file.stem().string() + ".card.json"),
            error.what());
    };
    try {
        Json card =
            isYolo ? cardOfUltralytics(metadata) : cardOfRepository(folder, config, signature);
        card["version"] = 1;
        return ModelCard::fromJson(card, origin.string());
    } catch (const Json::exception& error) {
        throw unusual(error);
    } catch (const YAML::Exception& error) {
        throw unusual(error);
    }
}

} // namespace bitpress
