#pragma once

// What shells and `man` need to know of the commands, taken from their definitions.

#include <string>

namespace CLI { // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace bitpress::cli {

/// In roff.
std::string manPage(const CLI::App& app);
/// For "bash", "zsh" or "fish"; any other is an input error.
std::string completionScript(const CLI::App& app, const std::string& shell);

} // namespace bitpress::cli
