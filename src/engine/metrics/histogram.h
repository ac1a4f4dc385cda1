#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace bitpress {

/// Equal bins from `low` to `high`, for drawing.
struct BinnedValues {
    double low = 0;
    double high = 0;
    std::vector<double> counts;
};

/// The distribution of a stream of floats, in bounded memory and one pass.
///
/// Values are binned by their sign, exponent and first six mantissa bits, so every bin is under
/// 1.6% wide whatever the range. Nothing is ever rebinned: the result does not depend on the order
/// of the batches, and an outlier costs the other values no resolution.
class Histogram {
public:
    struct Bin {
        double low = 0;
        double high = 0;
        double count = 0;
        double centre() const { return (low + high) / 2; }
    };

    /// Infinities and NaN are left out.
    void add(std::span<const float> values);
    void add(const Histogram& other);

    int64_t count() const { return m_count; }
    /// Exact; both are 0 while the histogram is empty.
    double min() const { return m_min; }
    double max() const { return m_max; }

    /// The non-empty bins in ascending order. Zeros have a bin of zero width.
    std::vector<Bin> bins() const;
    /// The value below which `share` (0 to 1) of the values lie.
    double quantile(double share) const;
    BinnedValues evenBins(int binCount) const;

    /// For writing and reading alike.
    void passThrough(auto& archive) { archive(m_entries, m_count, m_min, m_max); }

private:
    struct Entry {
        uint32_t key = 0;
        int64_t count = 0;
    };

    std::vector<Entry> m_entries; ///< sorted by key
    int64_t m_count = 0;
    double m_min = 0;
    double m_max = 0;
};

} // namespace bitpress
