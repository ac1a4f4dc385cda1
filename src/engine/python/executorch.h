#pragma once

// ExecuTorch needs a torch of its own, so it may live in an environment apart.

#include "engine/python/bridge.h"

namespace bitpress {

/// Installs it into Bitpress's data folder, from the package index that pip is set to.
/// Returns the environment's folder.
std::filesystem::path installExecutorch(const Job& job);
bool executorchIsInstalled();

/// In the chosen Python if that has ExecuTorch, and else in the environment apart. A thread gets
/// the same bridge again while it holds one. Throws an error that says how to install it.
std::shared_ptr<Bridge> executorchBridge(const Job& job);

} // namespace bitpress
