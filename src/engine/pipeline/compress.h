#pragma once

#include "engine/core/error.h"
#include "engine/export/bundle.h"
#include "engine/pipeline/calibrate.h"
#include "engine/python/device.h"

namespace bitpress {

struct ExportOptions {
    Destination destination;
    /// Lets the probe hold real samples instead of made-up ones.
    bool keepSamples = false;
    /// Lets a .pt2 be evaluated and timed under torch.compile, which takes a minute or so.
    bool compile = true;
    /// Writes a text classifier's two model files into its source folder, instead of a bundle.
    bool inPlace = false;
    /// In hertz; the latency is judged against it.
    std::optional<double> controlRate;
    /// Where the file is also verified, and where it is timed.
    std::optional<Device> device;
    /// Set by a search: the number of leading held-out samples that chose the recipe, which the
    /// verdict must skip. If nonzero, a labelled loss over the budget always fails the export.
    int64_t seenEvaluationSamples = 0;
};

/// An export that failed, but has measured its file.
class FailedExport : public Error {
public:
    FailedExport(Message cause, Message remedy, Report report, std::string detail = {})
        : Error(Kind::WorkFailed, std::move(cause), std::move(remedy), std::move(detail)),
          m_report(std::make_shared<const Report>(std::move(report)))
    {
    }

    const Report& report() const { return *m_report; }

private:
    std::shared_ptr<const Report> m_report;
};

/// The model lost more than its budget, so no bundle was written.
class OverBudget : public FailedExport {
public:
    using FailedExport::FailedExport;
};

/// The bundle was written, but the device has failed to verify or time it.
class UnconfirmedOnDevice : public FailedExport {
public:
    using FailedExport::FailedExport;
};

/// Exports a verified bundle with a verdict; throws `OverBudget` if the verdict is `Lost`. With
/// `Recipe::tune`, first tries other plans to meet the budget. Reports metrics and latency if there
/// are evaluation samples. A policy is calibrated on its training data by default. Reuses an
/// earlier `calibration` if it is still valid.
Report compress(const SourceModel& sourceModel, const Plan& plan, const SampleChoice& given,
                const ExportOptions& options, const Job& job,
                std::shared_ptr<const Calibration> calibration = {});

} // namespace bitpress
