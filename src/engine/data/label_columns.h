#pragma once

// Decides whether a source's labels are classes or numbers to predict, and reads them.

#include "engine/data/records.h"
#include "engine/data/sources.h"

namespace bitpress {

/// The columns that the user named, which may be several with commas between; else the one with a
/// usual title; else none.
std::vector<size_t> labelColumnsOf(const Records& records, const InputSpec& inputSpec);

/// Empty without columns, or with a warning if the task has no use for them.
Labels labelsIn(const Records& records, const std::vector<size_t>& columns,
                const SourceRequest& request);

/// Judges numeric labels, [samples, …], which `where` names. Nothing if they are to be read as
/// classes, and empty with a warning if the task has no use for them.
std::optional<Labels> labelsOtherThanClasses(const Tensor& numbers, const std::string& where,
                                             const SourceRequest& request);

/// float64 [rows, columns]. Throws an input error that names a cell which holds no number, or with
/// `areWhole` a fraction.
Tensor numbersIn(const Records& records, const std::vector<size_t>& columns, bool areWhole,
                 const Job& job);

} // namespace bitpress
