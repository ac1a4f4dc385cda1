#pragma once

namespace bitpress {

/// Sets the threads of every runtime; 0 leaves LibTorch's choice of one for each core.
/// Call it once, before any work.
void configureCompute(int threads);
int threadCount();

} // namespace bitpress
