#include "engine/formats/ggml_blocks.h"

#include <c10/util/Half.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace bitpress {
namespace {

using Of = BlockType::Field::Of;

constexpr float smallestNormalHalf = 0x1p-14F;
constexpr float smallestHalf = 0x1p-24F;

/// A block's scales or minimums, as they are stored.
struct Multiples {
    c10::Half unit;
    std::vector<int> counts;
};

Multiples multiplesOf(std::span<const float> values, int top, bool mayBeZero)
{
    const auto largest = std::ranges::max_element(values, {}, [](float x) { return std::abs(x); });
    const float wanted = *largest / static_cast<float>(top);
    // Subnormal steps are coarse, and rounding down to one would clip the weights.
    const float steps = std::max(std::ceil(std::abs(wanted) / smallestHalf), 1.0F);
    Multiples stored{std::abs(wanted) < smallestNormalHalf
                         ? std::copysign(steps * smallestHalf, mayBeZero ? 1 : wanted)
                         : wanted};
    const float unit = stored.unit;
    if (!std::isfinite(unit)) {
        throw std::domain_error("a scale is beyond float16");
    }
    for (const float& value : values) {
        const int nearest = std::clamp(static_cast<int>(std::lround(value / unit)),
                                       std::min(top, 0), top > 0 ? top : -top - 1);
        stored.counts.push_back(&value == &*largest ? top
                                                    : (nearest == 0 && !mayBeZero ? 1 : nearest));
    }
    return stored;
}

Tensor storable(const BlockType& type, const Tensor& given, bool mayBeZero)
{
    const Tensor result = given.clone();
    const std::span<float> values = result.values<float>();
    const size_t groups = type.blockSize / type.groupSize;
    for (size_t first = 0; first < values.size(); first += groups) {
        const auto [unit, counts] =
            multiplesOf(values.subspan(first, groups), type.topMultiple, mayBeZero);
        for (size_t i = 0; i < groups; ++i) {
            values[first + i] = static_cast<float>(unit) * static_cast<float>(counts[i]);
        }
    }
    return result;
}

/// Writes one block's fields into bytes that are 0.
class BlockPacker {
public:
    BlockPacker(const BlockType& type, uint8_t* bytes) : m_type(type), m_next(bytes) {}

    void pack(std::span<const int8_t> codes, const Multiples& scales, const Multiples& minimums)
    {
        for (const BlockType::Field& field : m_type.fields) {
            switch (field.content) {
            case Of::ScaleUnit:
            case Of::MinimumUnit:
                std::memcpy(m_next, &(field.content == Of::ScaleUnit ? scales : minimums).unit, 2);
                m_next += 2;
                break;
            case Of::SixBitPairs:
                addSixBitPairs(scales.counts, minimums.counts);
                break;
            case Of::Scales:
                spread(field, scales.counts.size(),
                       [&](size_t i) { return scales.counts[i] - m_type.topMultiple; });
                break;
            case Of::SignedScales:
                spread({.bits = 8}, scales.counts.size(),
                       [&](size_t i) { return scales.counts[i]; });
                break;
            case Of::Codes:
                spread(field, codes.size(), [&](size_t i) { return placeOf(codes[i]); });
                break;
            case Of::Bytes:
                m_next = std::ranges::copy(codes, m_next).out;
            }
        }
    }

private:
    int placeOf(int8_t code) const
    {
        const std::vector<float>& levels = m_type.levels;
        return levels.empty() ? code - m_type.lowestCode
                              : static_cast<int>(std::ranges::find(levels, code) - levels.begin());
    }

    template <typename ValueAt>
    void spread(const BlockType::Field& field, size_t count, const ValueAt& valueAt)
    {
        const size_t run = field.run;
        const unsigned mask = (1U << field.bits) - 1;
        for (size_t first = 0, low = 0; first < count; first += run) {
            for (size_t i = 0; i < run; ++i) {
                const unsigned part =
                    (static_cast<unsigned>(valueAt(first + i)) >> field.shift) & mask;
                m_next[i] |= static_cast<uint8_t>(part << low);
            }
            low = (low + field.bits) % 8;
            m_next += low == 0 ? run : 0;
        }
    }

    /// The first four scales, and then minimums, lie in the low bits of a byte each. The last four
    /// have their top two bits above those, and share four more bytes for the rest.
    void addSixBitPairs(const std::vector<int>& scales, const std::vector<int>& minimums)
    {
        for (size_t i = 0; i < 4; ++i) {
            m_next[i] = static_cast<uint8_t>(scales[i] | (scales[i + 4] / 16 * 64));
            m_next[i + 4] = static_cast<uint8_t>(minimums[i] | (minimums[i + 4] / 16 * 64));
            m_next[i + 8] =
                static_cast<uint8_t>((scales[i + 4] % 16) | (minimums[i + 4] % 16 * 16));
        }
        m_next += 12;
    }

    const BlockType& m_type;
    uint8_t* m_next;
};

std::map<std::string, BlockType> allBlockTypes()
{
    using Field = BlockType::Field;
    const std::vector<float> bellShaped{-127, -104, -83, -65, -49, -35, -22, -10,
                                        1,    13,   25,  38,  53,  69,  89,  113};
    const Field unit{Of::ScaleUnit};
    const Field minimumUnit{Of::MinimumUnit};
    const Field pairs{Of::SixBitPairs};
    const auto codes = [](int bits, int shift, int run) {
        return Field{Of::Codes, bits, shift, run};
    };
    std::map<std::string, BlockType> all;
    const auto add = [&](BlockType type, const std::vector<Field>& fields) {
        type.fields = fields;
        all[type.name] = type;
    };
    add({"Q4_0", 2, 2, 32, 32, 18, -8, 7}, {unit, codes(4, 0, 16)});
    add({"Q5_0", 6, 8, 32, 32, 22, -16, 15}, {unit, codes(1, 4, 1), codes(4, 0, 16)});
    add({"Q8_0", 8, 7, 32, 32, 34, -127, 127}, {unit, Field{Of::Bytes}});
    add({"IQ4_NL", 20, 25, 32, 32, 18, -127, 113, 1, false, bellShaped}, {unit, codes(4, 0, 16)});
    add({"IQ4_XS", 23, 30, 256, 32, 136, -127, 113, -32, false, bellShaped},
        {unit, Field{Of::Scales, 2, 4}, Field{Of::Scales, 4}, codes(4, 0, 16)});
    add({"Q4_K", 12, 15, 256, 32, 144, 0, 15, 63, true},
        {unit, minimumUnit, pairs, codes(4, 0, 32)});
    add({"Q5_K", 13, 17, 256, 32, 176, 0, 31, 63, true},
        {unit, minimumUnit, pairs, codes(1, 4, 32), codes(4, 0, 32)});
    add({"Q6_K", 14, 18, 256, 16, 210, -32, 31, -128},
        {codes(4, 0, 64), codes(2, 4, 32), Field{Of::SignedScales}, unit});
    return all;
}

} // namespace

Tensor BlockType::storableScales(const Tensor& scales) const
{
    return storable(*this, scales, false);
}

Tensor BlockType::storableMinimums(const Tensor& minimums) const
{
    return storable(*this, minimums, true);
}

Tensor BlockType::pack(const Tensor& codes, const Tensor& scales,
                       const std::optional<Tensor>& minimums) const
{
    const int64_t blocks = codes.count() / blockSize;
    const int64_t groups = blockSize / groupSize;
    const Tensor packed(DType::UInt8, {codes.shape()[0], blocks / codes.shape()[0] * blockBytes});
    const std::span<uint8_t> bytes = packed.values<uint8_t>();
    const std::span<const int8_t> allCodes = codes.values<int8_t>();
    const std::span<const float> allScales = scales.values<float>();
    const std::span<const float> allMinimums = minimums.value_or(scales).values<float>();
    for (int64_t block = 0; block < blocks; ++block) {
        BlockPacker(*this, &bytes[block * blockBytes])
            .pack(allCodes.subspan(block * blockSize, blockSize),
                  multiplesOf(allScales.subspan(block * groups, groups), topMultiple, false),
                  hasMinimums
                      ? multiplesOf(allMinimums.subspan(block * groups, groups), topMultiple, true)
                      : Multiples());
    }
    return packed;
}

const BlockType& BlockType::named(const std::string& name)
{
    static const std::map<std::string, BlockType> all = allBlockTypes();
    return all.at(name);
}

} // namespace bitpress
