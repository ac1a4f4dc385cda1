#pragma once

// ggml's block types. A row is cut into blocks, and a block into groups, in which a weight is
// code × scale - minimum. A block of one group stores its scale as float16. A larger one stores a
// float16 unit, and each group's scale as a small multiple of it; its minimums likewise.

#include "engine/core/tensor.h"

namespace bitpress {

struct BlockType {
    /// The parts of a block, in the order in which they are stored.
    struct Field {
        enum class Of { ScaleUnit, MinimumUnit, SixBitPairs, Scales, SignedScales, Codes, Bytes };

        Of content = Of::Codes;
        /// For `Scales` and `Codes`: which bits of each value, counted from its lowest value up.
        int bits = 0;
        int shift = 0;
        /// So many consecutive values go to consecutive bytes. The next run takes higher bits.
        int run = 1;
    };

    const char* name = "";
    /// The numbers of a tensor's type, and of a file that is mostly in it.
    uint32_t id = 0;
    uint32_t fileType = 0;
    int64_t blockSize = 0;
    int64_t groupSize = 0;
    int64_t blockBytes = 0;
    int lowestCode = 0;
    int highestCode = 0;
    /// The multiple of the unit that a block's largest scale is; 1 for a block of one group.
    int topMultiple = 1;
    bool hasMinimums = false;
    /// The codes, if they are not all the whole numbers from the lowest to the highest.
    std::vector<float> levels;
    std::vector<Field> fields;

    int64_t bytesOf(int64_t weights) const { return weights / blockSize * blockBytes; }

    double bitsPerWeight() const
    {
        return 8 * static_cast<double>(blockBytes) / static_cast<double>(blockSize);
    }

    /// The nearest float32 scales that blocks can hold, none of which is 0. They stay as they are
    /// if they are given again. Throws std::domain_error if one is beyond float16.
    Tensor storableScales(const Tensor& scales) const;
    Tensor storableMinimums(const Tensor& minimums) const;

    /// Takes int8 codes, and storable scales and minimums. Gives uint8 of [rows, bytes].
    Tensor pack(const Tensor& codes, const Tensor& scales,
                const std::optional<Tensor>& minimums) const;

    /// Throws std::out_of_range for an unknown name.
    static const BlockType& named(const std::string& name);
};

} // namespace bitpress
