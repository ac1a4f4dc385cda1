#pragma once

// SIMD vectors of eight numbers, using the vector extension that GCC and Clang share.

#include <cstddef>
#include <cstdint>
#include <cstring>

// The helpers are always inlined, so the warning about the ABI of vector arguments does not apply.
#pragma GCC diagnostic ignored "-Wpsabi"

/// Compiles a function for both AVX2 and the baseline, without FMA so that results are
/// bit-identical. Its callees must be inlined to benefit. Clang rejects such calls with vector
/// arguments, so it builds only the baseline.
#if defined(__x86_64__) && defined(__ELF__) && !defined(__clang__)
#define BITPRESS_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define BITPRESS_VECTORIZED
#endif

namespace bitpress {

constexpr size_t laneCount = 8;
using FloatLanes = float __attribute__((vector_size(laneCount * sizeof(float))));
using IntLanes = int32_t __attribute__((vector_size(laneCount * sizeof(int32_t))));

/// Loads the first `count` lanes from memory; the rest are zero.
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

/// Stores the first `count` lanes.
template <typename Lanes, typename Number>
[[gnu::always_inline]] inline void storeLanes(const Lanes& lanes, Number* to,
                                              size_t count = laneCount)
{
    static_assert(sizeof(Lanes) == laneCount * sizeof(Number));
    if (count >= laneCount) {
        std::memcpy(to, &lanes, sizeof(Lanes));
    } else {
        const Lanes some = lanes;
        std::memcpy(to, &some, count * sizeof(Number));
    }
}

/// Lane-wise std::min and std::max: a lane keeps `kept` if either operand is NaN.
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
