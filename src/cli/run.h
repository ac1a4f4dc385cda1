#pragma once

namespace bitpress::cli {

/// Carries out one command line, prints its result, and returns the exit code.
int run(int argc, const char* const* argv);

} // namespace bitpress::cli
