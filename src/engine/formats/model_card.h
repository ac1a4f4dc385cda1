#pragma once

#include "engine/core/choices.h"
#include "engine/core/json.h"
#include "engine/formats/action_key.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace bitpress {

struct ImageSize {
    int64_t height = 0;
    int64_t width = 0;
    bool operator==(const ImageSize&) const = default;
};

/// How a photo becomes the model's input: resize, crop the centre, scale, normalize.
struct ImagePreprocessing {
    enum class Interpolation { Nearest, Bilinear, Bicubic, Lanczos };
    /// Pillow and torchvision's tensor code round differently, by up to a grey level or two.
    enum class Resampler { Pillow, Torch };

    /// At most one of these two is set.
    std::optional<int64_t> shortSide;
    std::optional<ImageSize> resize;
    Interpolation interpolation = Interpolation::Bilinear;
    Resampler resampler = Resampler::Pillow;

    std::optional<ImageSize> crop;
    /// How half of an odd crop margin is rounded: down (transformers) or to even (torchvision).
    bool cropRoundsDown = false;

    double scale = 1.0 / 255;
    /// One value, or one for each channel.
    std::vector<double> mean{0};
    std::vector<double> deviation{1};
    bool bgr = false;

    bool operator==(const ImagePreprocessing&) const = default;

    /// `where` names the object in errors.
    static ImagePreprocessing fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

/// Text settings that the tokenizer's files do not determine. Lengths are in tokens.
struct TextPreprocessing {
    /// Longer texts are truncated; a language model reads running text in windows of this length.
    int64_t maxLength = 512;
    /// The longest sequence that the model supports.
    int64_t longest = 512;
    int64_t padId = 0;
    /// The vocabulary size; 0 if unknown.
    int64_t vocabulary = 0;
};

class Task;

/// Every task that a card can name; see metrics/task.h.
Choices<const Task*>& tasks();

/// Metadata that a graph lacks: the task, class names and preprocessing.
struct ModelCard {
    /// The card's name among a .pt2 archive's extra files.
    static constexpr const char* archiveName = "bitpress_card.json";

    /// If null, the task is inferred from the outputs; see `Task::recognizes`.
    const Task* task = nullptr;
    std::vector<std::string> classNames;
    /// Other names for the classes, in the same order, such as WordNet's "n01440764".
    std::vector<std::string> classIds;
    std::optional<ImagePreprocessing> preprocessing;
    /// Why the model's own image pipeline cannot be reproduced, if it cannot.
    std::string preprocessingObstacle;
    std::optional<TextPreprocessing> text;
    /// For a tabular model: the column title of each input feature, in order.
    std::vector<std::string> columns;
    /// For a policy, each output's postprocessing; empty if the outputs are the final actions.
    std::vector<ActionKey> actions;

    /// `where` names the card in errors.
    static ModelCard fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

} // namespace bitpress
