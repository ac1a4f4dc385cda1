#pragma once

#include "engine/export/bundle.h"
#include "engine/pipeline/calibrate.h"

namespace bitpress {

struct ExportOptions {
    Destination destination;
    /// Lets the probe hold real samples instead of made-up ones.
    bool keepSamples = false;
    /// Lets a .pt2 be evaluated and timed under torch.compile, which takes a minute or so.
    bool compile = true;
    /// Adds a text classifier's two files to its own folder, in place of writing a bundle.
    bool inPlace = false;
    /// In hertz; the latency is judged against it.
    std::optional<double> controlRate;
    /// So many of the first evaluation samples chose the recipe, and so cannot judge it.
    int64_t seenEvaluationSamples = 0;
};

/// From an open model to a verified bundle. Accuracy and latency are measured if there are
/// evaluation samples. A policy is calibrated on its training data unless it is given other.
/// An earlier `calibration` is used if it still fits, and else made anew.
Report compress(const Subject& subject, const Plan& plan, const SampleChoice& given,
                const ExportOptions& options, const Job& job,
                std::shared_ptr<const Calibration> calibration = {});

} // namespace bitpress
