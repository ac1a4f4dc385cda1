#pragma once

#include "engine/graph/model.h"

namespace bitpress {

/// Models often build a mask by writing into slices of a fresh tensor. Where all of that depends on
/// no input, this does the writing once and stores the result.
Model withFilledConstantsStored(Model model);

} // namespace bitpress
