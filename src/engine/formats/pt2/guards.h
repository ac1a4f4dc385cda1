#pragma once

#include "engine/core/json.h"
#include "engine/graph/model.h"

namespace bitpress::pt2 {

/// Reads the Python in "guards_code" as formulas. Throws pt2::Unsupported for a guard on a size
/// that is outside their grammar, since the graph may be wrong wherever that guard fails.
std::vector<SizeFormula> readGuards(const Json& code, const Model& model);
Json writeGuards(const Model& model);

} // namespace bitpress::pt2
