#pragma once

// Private to runtime/: it brings in LibTorch's dispatcher, which is slow to compile.

#include "engine/core/error.h"
#include "engine/runtime/kernel.h"

#include <ATen/core/dispatch/Dispatcher.h>

namespace bitpress {

/// Finds an ATen operator such as "aten.add.Tensor". Unsafe ones, such as file I/O, are not found.
std::optional<c10::OperatorHandle> findOperator(const std::string& target);

Error cannotRun(const Node& node, const std::string& reason = "not a tensor operator of LibTorch");

/// A kernel that takes `node`'s arguments in the node's own order.
Kernel dispatchKernel(const c10::OperatorHandle& handle, const Node& node);

} // namespace bitpress
