#pragma once

#include "engine/formats/model_card.h"

#include <map>

namespace bitpress {

/// How labels that are numbers stand for the model's classes.
enum class Numbering { FromZero, FromOne, Sorted, Names };
const Choices<Numbering>& numberings();

/// Preprocessing by name, at the size that the model takes.
enum class UsualPreprocessing { ImageNet, Plain };
const Choices<UsualPreprocessing>& usualPreprocessings();

/// How the user wants samples read. What is left empty comes from the model's card or from the
/// samples, and is asked for if they leave it in doubt.
struct DataSettings {
    /// In place of a column's title: there is no such column.
    static constexpr const char* noColumn = "none";

    /// In place of the one that the card names or the outputs suggest.
    const Task* task = nullptr;
    /// Titles, or numbers from 1.
    std::string textColumn;
    std::string pairColumn;
    std::string labelColumn;
    /// From a label as the samples have it to one of the model's classes, by name or index.
    std::map<std::string, std::string> labels;
    std::optional<Numbering> numbering;
    /// The titles of the columns that hold the model's input values, in its order.
    std::vector<std::string> columns;
    /// Of text files without a byte-order mark; empty for UTF-8.
    std::string encoding;
    std::optional<int64_t> maxLength;
    /// How many bits of a 16-bit image the camera fills.
    std::optional<int64_t> imageBits;
    /// For a model that has none of its own.
    std::optional<UsualPreprocessing> usualPreprocessing;
    std::optional<ImagePreprocessing> preprocessing;
    /// The least share of a source that is kept apart when it is split.
    double evaluationShare = 0.25;

    bool operator==(const DataSettings&) const = default;

    /// Throws an input error if the model cannot take texts of `maxLength`.
    ModelCard appliedTo(ModelCard card) const;

    /// `where` names the settings in errors.
    static DataSettings fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

} // namespace bitpress
