#pragma once

// The man page and the shell completions, generated from the commands' definitions.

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
