#pragma once

#include "engine/data/samples.h"

namespace bitpress {

/// Makes up samples that hold nothing of the user's.
class SampleMaker {
public:
    /// Values lie roughly where those of the first `typical` samples do, if there are enough of
    /// them to hide each one. They may be none.
    explicit SampleMaker(InputSpec inputSpec, const Samples& typical = {}, const Job& job = {});

    const InputSpec& inputSpec() const { return m_inputSpec; }
    /// Of one sample for each input: as the typical ones, but texts are short.
    const std::vector<Shape>& shapes() const { return m_shapes; }
    Samples make(int64_t count) const { return make(count, m_shapes); }
    Samples make(int64_t count, const std::vector<Shape>& shapes) const;

    /// Values are drawn evenly from it.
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
