#pragma once

#include "engine/core/choices.h"

namespace bitpress {

enum class Scheme {
    Int8Static,
    Int8Dynamic,
    Int8WeightOnly,
    Int4WeightOnly,
    Int8DynamicInt4Weight,
    Float16,
    /// For a target that is only prepared or pruned.
    None,
};

enum class WeightForm { Int8, Int4, Float16, Float32 };
enum class Activations { Static, Dynamic, Float };

const Choices<Scheme>& schemes();
/// Short, for a table cell: "int8 static".
Message describe(Scheme scheme);
WeightForm weightFormOf(Scheme scheme);
Activations activationsOf(Scheme scheme);
/// The next scheme up in precision; None (float) is the top.
Scheme schemeAbove(Scheme scheme);

} // namespace bitpress
