#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// Generates synthetic samples that reveal none of the user's data.
class SampleMaker {
public:
    /// Value ranges are estimated coarsely from the first `typical` samples, if there are enough
    /// that no single one is revealed. `typical` may be empty.
    explicit SampleMaker(InputSpec inputSpec, const Samples& typical = {}, const Job& job = {});

    const InputSpec& inputSpec() const { return m_inputSpec; }
    /// Each input's shape for one sample: that of the typical samples, except that texts are short.
    const std::vector<Shape>& shapes() const { return m_shapes; }
    Samples make(int64_t count) const { return make(count, m_shapes); }
    Samples make(int64_t count, const std::vector<Shape>& shapes) const;

    /// The interval from which an input's values are drawn uniformly.
    struct Range {
        double low = 0;
        double high = 0;
    };

private:
    InputSpec m_inputSpec;
    std::vector<Shape> m_shapes;
    std::vector<Range> m_ranges;
};

} // namespace bitpress
