#pragma once

#include "engine/core/error.h"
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
    /// Set by a search: so many of the first held-out samples chose the recipe, and so cannot judge
    /// it. Labels that show a loss over the budget then fail the export, however few they are.
    int64_t seenEvaluationSamples = 0;
};

/// The model lost more than its budget, so no bundle was written.
class OverBudget : public Error {
public:
    OverBudget(Message cause, Message remedy, Report report)
        : Error(Kind::WorkFailed, std::move(cause), std::move(remedy)),
          m_report(std::make_shared<const Report>(std::move(report)))
    {
    }

    /// Of the file that was refused.
    const Report& report() const { return *m_report; }

private:
    std::shared_ptr<const Report> m_report;
};

/// From an open model to a verified bundle with a verdict; throws `OverBudget` if that is "lost".
/// A goal is tuned until it is kept. Metrics and latency are reported if there are evaluation
/// samples. A policy is calibrated on its training data unless it is given other.
/// An earlier `calibration` is used if it still fits, and else made anew.
Report compress(const SourceModel& sourceModel, const Plan& plan, const SampleChoice& given,
                const ExportOptions& options, const Job& job,
                std::shared_ptr<const Calibration> calibration = {});

} // namespace bitpress
