#pragma once

// A comparison as a file to hand on.

#include "engine/pipeline/comparison.h"

namespace bitpress {

Json toJson(const Comparison& comparison);
/// A row for each model, with the figures of the JSON.
std::string csvOf(const Comparison& comparison);
/// A self-contained page, with its plots and pictures embedded.
std::string htmlOf(const Comparison& comparison, const Message::Language& language);

/// Throws an input error unless `file` ends in .html, .pdf, .csv or .json, its folder exists, and
/// it is either new or a file that `overwrite` allows replacing.
void requireReportPlace(const fs::path& file, bool overwrite);
/// The file's extension selects the format. Only HTML and PDF are translated.
void writeReport(const Comparison& comparison, const fs::path& file,
                 const Message::Language& language, const Job& job);

} // namespace bitpress
