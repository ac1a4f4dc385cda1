#pragma once

// A comparison as a file to hand on.

#include "engine/pipeline/comparison.h"

namespace bitpress {

Json toJson(const Comparison& comparison);
/// A row for each model, with the figures of the JSON.
std::string csvOf(const Comparison& comparison);
/// One page that loads nothing, with its plots and pictures inside.
std::string htmlOf(const Comparison& comparison, const Message::Language& language);

/// Throws an input error unless the file ends in .html, .pdf, .csv or .json, its folder exists, and
/// nothing is there that must not be replaced.
void requireReportPlace(const fs::path& file, bool overwrite);
/// The ending chooses the kind. Only HTML and PDF are translated.
void writeReport(const Comparison& comparison, const fs::path& file,
                 const Message::Language& language, const Job& job);

} // namespace bitpress
