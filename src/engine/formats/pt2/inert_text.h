#pragma once

// Python evaluates a .pt2 file's size expressions and pastes its names into generated code.
// These checks pass only text that is harmless there, and throw for the rest.

#include <string>

namespace bitpress::pt2 {

std::string inertIdentifier(const std::string& text);
/// Accepts identifiers joined by dots: operators and Python classes.
std::string inertDottedName(const std::string& text);
/// Accepts text that is safe between quotes: module paths, weight names and dictionary keys.
std::string inertLabel(const std::string& text);
/// Accepts arithmetic on symbols and numbers, as SymPy's `srepr` or `str` writes it.
std::string inertExpression(const std::string& text);

} // namespace bitpress::pt2
