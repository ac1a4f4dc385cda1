#pragma once

#include "engine/pipeline/export_attempt.h"

namespace bitpress {

/// Exports `first`, and then what the tuner makes of it, until an attempt can be published. Throws
/// `OverBudget` if none can. Every attempt's report begins as `start`; `earlier` may be null.
Report exportWithinBudget(const ExportSetting& setting, const Plan& first, const Report& start,
                          std::shared_ptr<const Calibration> earlier, const Job& job);

} // namespace bitpress
