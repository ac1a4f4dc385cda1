#pragma once

#include "engine/core/choices.h"

#include <set>

namespace bitpress {

/// Ways to win back accuracy.
enum class Repair {
    BiasCorrection,
    NormSmoothing,
    Equalization,
    SmoothQuant,
    SafeScales,
    Gptq,
    AdaRound,
    GateScales,
};

using Repairs = std::set<Repair>;

/// By their names in a recipe.
const Choices<Repair>& repairNames();
Message describe(Repair repair);
Message purposeOf(Repair repair);
/// Whether it goes over the samples again, a layer at a time.
bool isSlow(Repair repair);

/// Those that suit every model, and that the one pass of calibration is enough for.
Repairs quickRepairs();
/// Those, and the slow ones.
Repairs thoroughRepairs();

} // namespace bitpress
