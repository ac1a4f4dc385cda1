#pragma once

// Eight numbers at a time, in the vector extension that GCC and Clang share.

#include <cstddef>
#include <cstdint>
#include <cstring>

// The helpers are always inlined, so no calling convention for vectors comes into it.
#pragma GCC diagnostic ignored "-Wpsabi"

/// Builds a function for AVX2 as well. Without fused multiply-add, so that both versions give the
/// same bits. What it calls must be inlined to gain anything. Clang refuses such calls with
/// vectors, so it builds the plain version alone.
#if defined(__x86_64__) && defined(__ELF__) && !defined(__clang__)
#define BITPRESS_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define BITPRESS_VECTORIZED
#endif

namespace bitpress {

constexpr size_t laneCount = 8;
using FloatLanes = float __attribute__((vector_size(laneCount * sizeof(float))));
using IntLanes = int32_t __attribute__((vector_size(laneCount * sizeof(int32_t))));

/// Lanes from `count` on are zero.
template <typename Lanes = FloatLanes, typename Number>
[[gnu::always_inline]] inline Lanes loadLanes(const Number* from, size_t count = laneCount)
{
    static_assert(sizeof(Lanes) == laneCount * sizeof(Number));
    Lanes lanes;
    if (count >= laneCount) {
        std::memcpy(&lanes, from, sizeof(Lanes));
    } else {
        Lanes some{};
        std::memcpy(&some, from, count * sizeof(Number));
        lanes = some;
    }
    return lanes;
}

template <typename Lanes, typename Number>
[[gnu::always_inline]] inline void storeLanes(const Lanes& lanes, Number* to)
{
    static_assert(sizeof(Lanes) == laneCount * sizeof(Number));
    std::memcpy(to, &lanes, sizeof(Lanes));
}

/// As std::min and std::max: `kept` stays where either is NaN.
template <typename Lanes>
[[gnu::always_inline]] inline Lanes lower(const Lanes& kept, const Lanes& other)
{
    return other < kept ? other : kept;
}

template <typename Lanes>
[[gnu::always_inline]] inline Lanes higher(const Lanes& kept, const Lanes& other)
{
    return other > kept ? other : kept;
}

} // namespace bitpress
