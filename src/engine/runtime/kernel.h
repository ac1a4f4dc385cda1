#pragma once

// Private to runtime/.

#include "engine/core/job.h"
#include "engine/graph/graph.h"

#include <ATen/core/ivalue.h>

#include <functional>
#include <map>
#include <vector>

namespace bitpress {

using Values = std::vector<c10::IValue>;

/// Runs one node: takes a value for each of its inputs, and gives one for each of its outputs.
using Kernel = std::function<Values(Values arguments, const Job& job)>;

/// Operators that LibTorch's dispatcher lacks, because PyTorch defines them in Python.
using KernelFactory = std::function<Kernel(const Node&)>;
using Builtins = std::map<std::string, KernelFactory>;

Builtins scalarOperators();
Builtins quantizationOperators();
Builtins higherOrderOperators();
Builtins convolutionOperators();
Builtins packedLayerOperators();
Builtins productOperators();
Builtins recurrentOperators();
Builtins visionOperators();
Builtins cacheOperators();
Builtins learningOperators();

/// Runs a node of graph/kept_nodes.h on ONNX Runtime.
Kernel keptKernel(const Node& node);

/// The factory for a builtin operator; null if `target` is not one.
const KernelFactory* findBuiltin(const std::string& target);

} // namespace bitpress
