#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/reports/grid.h"

#include <array>

namespace bitpress {

/// One row of a side-by-side diff of two models' module trees.
struct AlignedModule {
    std::string path;
    /// The index of the parent row, which always comes earlier; -1 for the root.
    int parent = -1;
    /// For each model, the cells of `moduleColumns`, marked where the two differ.
    std::array<std::vector<Cell>, 2> sides;
    /// Whether this module or any descendant has a marked cell.
    bool differs = false;
};

std::vector<Grid::Column> moduleColumns();
std::vector<AlignedModule> alignModules(const SizeBreakdown& left, const SizeBreakdown& right);
/// Only the layers that differ.
Grid layerDifferences(const ComparedModel& left, const ComparedModel& right);

/// The settings in which the recipes differ, of those models that have one.
Grid recipeDifferences(const std::vector<ComparedModel>& models);

} // namespace bitpress
