#pragma once

// The commands and their options.

#include "cli/commands.h"

#include <CLI/CLI.hpp>

namespace bitpress::cli {

struct Invocation {
    std::function<Outcome(const Arguments&, const Job&)> command;
    Arguments arguments;
    std::string python;
    int threads = 0;
    bool json = false;
    bool verbose = false;
};

/// Parsing with `app` then fills `invocation`.
void defineCommands(CLI::App& app, Invocation& invocation);

} // namespace bitpress::cli
