#pragma once

#include "engine/formats/model_card.h"

#include <map>

namespace bitpress {

/// How numeric labels map to the model's classes.
enum class Numbering { FromZero, FromOne, Sorted, Names };
const Choices<Numbering>& numberings();

/// Named image preprocessing presets, applied at the model's input size.
enum class UsualPreprocessing { ImageNet, Plain, Yolo };
const Choices<UsualPreprocessing>& usualPreprocessings();

/// The user's settings for reading samples. Unset fields are inferred from the model's card or the
/// samples; if that is ambiguous, an error asks for them.
struct DataSettings {
    /// Given in place of a column's title, it means that there is no such column.
    static constexpr const char* noColumn = "none";

    /// Overrides the task that the card names or the outputs suggest.
    const Task* task = nullptr;
    /// Each column is given by its title or its 1-based number.
    std::string textColumn;
    std::string pairColumn;
    std::string labelColumn;
    /// Maps a label in the samples to one of the model's classes, given by name or index.
    std::map<std::string, std::string> labels;
    std::optional<Numbering> numbering;
    /// The titles of the columns that hold the model's input values, in its order.
    std::vector<std::string> columns;
    /// The encoding of text files without a byte-order mark; empty for UTF-8.
    std::string encoding;
    std::optional<int64_t> maxLength;
    /// The number of significant bits in 16-bit images.
    std::optional<int64_t> imageBits;
    /// The preset for a model whose card has no preprocessing.
    std::optional<UsualPreprocessing> usualPreprocessing;
    std::optional<ImagePreprocessing> preprocessing;
    /// The text that goes before each source of a translation, or `noColumn` for none.
    std::string prefix;
    /// The folder of a COCO file's photos, if they are not in a usual place.
    std::string images;
    /// The user's own metric, "FILE.py:FUNCTION". It is run, so take it from a file only with
    /// consent.
    std::string metric;
    /// The minimum fraction of a source that is held out for evaluation when the source is split.
    double evaluationShare = 0.25;

    bool operator==(const DataSettings&) const = default;

    /// The card with these settings applied. Throws if `maxLength` exceeds the model's limit.
    ModelCard appliedTo(ModelCard card) const;

    /// Without `images` and `metric`, which name files on one machine.
    DataSettings withoutPaths() const;

    /// `where` names the settings in errors.
    static DataSettings fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

} // namespace bitpress
