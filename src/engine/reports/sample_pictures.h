#pragma once

// What people would look at to judge a sample's answers. The window and the reports show the same.

#include "engine/pipeline/comparison.h"
#include "engine/reports/svg.h"

namespace bitpress {

/// A panel for the labels, if there are any, and for each model, with its boxes or its mask over
/// the photo. Empty for other tasks.
std::vector<Svg> annotatedPhotos(const ComparedSample& sample, const Comparison& comparison,
                                 const Message::Language& language);

/// The view must have a waveform.
Svg drawWaveform(const SampleView& view, SvgSize size, const Message::Language& language);

/// Simple HTML that sets each model's words or neighbours beside the reference's, with the
/// differences marked, or explains the marks of `annotatedPhotos`. May be empty.
std::string markedAnswers(const ComparedSample& sample, const Comparison& comparison,
                          const Message::Language& language);

/// `rgb` is uint8 [height, width, 3].
std::string pngOf(const Tensor& rgb);

} // namespace bitpress
