#pragma once

#include "engine/formats/model_card.h"

#include <map>

namespace bitpress {

/// The user's corrections to how samples are read. Whatever is left empty is guessed, or comes
/// from the model's card.
struct DataSettings {
    /// In place of a column's title: there is no such column.
    static constexpr const char* noColumn = "none";

    /// Titles, or numbers from 1.
    std::string textColumn;
    std::string pairColumn;
    std::string labelColumn;
    /// From a label as the samples have it to one of the model's classes, by name or index.
    std::map<std::string, std::string> labels;
    std::optional<int64_t> maxLength;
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
