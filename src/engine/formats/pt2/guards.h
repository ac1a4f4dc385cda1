#pragma once

#include "engine/core/json.h"
#include "engine/graph/model.h"

namespace bitpress::pt2 {

/// Parses the Python in "guards_code" into formulas. Throws pt2::Unsupported for a size guard that
/// cannot be parsed, since the graph may be wrong for inputs that violate it.
std::vector<SizeFormula> readGuards(const Json& code, const Model& model);
Json writeGuards(const Model& model);

} // namespace bitpress::pt2
