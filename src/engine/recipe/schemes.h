#pragma once

#include "engine/core/choices.h"

namespace bitpress {

struct BlockType;

enum class Scheme {
    Int8Static,
    Int8Dynamic,
    Int8WeightOnly,
    Int4WeightOnly,
    Int8DynamicInt4Weight,
    Float16,
    /// For a target that is only prepared or pruned.
    None,
    // ggml's block types, from the coarsest to the finest.
    Iq4Xs,
    Q40,
    Iq4Nl,
    Q4K,
    Q50,
    Q5K,
    Q6K,
    Q80,
};

enum class WeightForm { Int8, Int4, Blocks, Float16, Float32 };
enum class Activations { Static, Dynamic, Float };

const Choices<Scheme>& schemes();
/// Short, for a table cell: "int8 static".
Message describe(Scheme scheme);
WeightForm weightFormOf(Scheme scheme);
Activations activationsOf(Scheme scheme);
/// The next scheme up in precision; None (float) is the top.
Scheme schemeAbove(Scheme scheme);
/// Whether weights have so few bits that plain rounding ruins some models.
bool isLowBit(Scheme scheme);

/// Null unless the scheme's weights are in blocks.
const BlockType* blockTypeOf(Scheme scheme);
/// The scheme itself, or its nearest match in a format that has only blocks and floats.
Scheme withBlocks(Scheme scheme);
/// The same for a format that has no blocks.
Scheme withoutBlocks(Scheme scheme);
/// A block type that is as fine, for rows that are no multiple of 256.
Scheme withShortBlocks(Scheme scheme);

} // namespace bitpress
