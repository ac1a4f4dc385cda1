#pragma once

// ExecuTorch needs its own version of torch, so it may be installed in a separate environment.

#include "engine/python/bridge.h"

namespace bitpress {

/// Installs ExecuTorch into Bitpress's data folder, from pip's configured package index. Returns
/// the environment's folder.
std::filesystem::path installExecutorch(const Job& job);
bool executorchIsInstalled();

/// A bridge to the chosen Python if that has ExecuTorch, else to the separate environment. A thread
/// reuses its bridge while it holds one. Throws, with installation advice, if neither has it.
std::shared_ptr<Bridge> executorchBridge(const Job& job);

} // namespace bitpress
