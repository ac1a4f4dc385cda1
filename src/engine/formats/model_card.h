#pragma once

#include "engine/core/choices.h"
#include "engine/core/json.h"
#include "engine/formats/action_key.h"
#include "engine/formats/generation_settings.h"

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

/// How a photo becomes the model's input: resize, crop the centre or pad, scale, normalize.
struct ImagePreprocessing {
    enum class Interpolation { Nearest, Bilinear, Bicubic, Lanczos };
    /// Pillow and torchvision's tensor code round differently, by up to a grey level or two.
    /// OpenCV does not smooth an image that it shrinks.
    enum class Resampler { Pillow, Torch, OpenCv };

    /// At most one of these three is set. A letterbox keeps the image's proportions, and fills the
    /// margins around it with grey.
    std::optional<int64_t> shortSide;
    std::optional<ImageSize> resize;
    std::optional<ImageSize> letterbox;
    /// A limit for the longer side, alone or with `shortSide`.
    std::optional<int64_t> longSide;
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
    /// Whether every image comes out in one size.
    bool fixesSize() const { return resize || letterbox || crop; }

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

/// How a clip becomes the model's input: one channel, from -1 to 1.
struct AudioPreprocessing {
    /// In hertz.
    int64_t sampleRate = 16000;
    /// Gives each clip a mean of 0 and a variance of 1.
    bool normalize = false;

    /// The lengths of a spectrogram's frames and of the step between them, in values.
    struct LogMel {
        int64_t window = 400;
        int64_t hop = 160;
    };

    /// Set if the model takes Whisper's log-mel spectrogram, not the waveform.
    std::optional<LogMel> logMel;
};

/// How a detector's outputs hold its boxes; see docs/tasks.md.
enum class BoxLayout { Detr, DetrSigmoid, Yolo, YoloV5, YoloEndToEnd, Torchvision };
const Choices<BoxLayout>& boxLayouts();

struct MaskSettings {
    /// For an output with one channel: the score above which a pixel is foreground.
    double threshold = 0;
    /// Whether 0 in a mask file means unlabelled, and each other value is one above its class.
    bool reduceLabels = false;

    bool operator==(const MaskSettings&) const = default;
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
    std::optional<AudioPreprocessing> audio;
    std::optional<GenerationSettings> generation;
    /// For a CTC model, the text that each class writes: nothing for the blank.
    std::vector<std::string> alphabet;
    /// If unset, a detector's layout is inferred from the shapes of its outputs.
    std::optional<BoxLayout> boxes;
    MaskSettings masks;
    /// For a tabular model: the column title of each input feature, in order.
    std::vector<std::string> columns;
    /// For a policy, each output's postprocessing; empty if the outputs are the final actions.
    std::vector<ActionKey> actions;

    /// `where` names the card in errors.
    static ModelCard fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

} // namespace bitpress
