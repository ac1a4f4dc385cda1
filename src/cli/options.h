#pragma once

// A parsed command line: the command to run, its arguments and the global options.

#include "cli/commands.h"

#include <CLI/CLI.hpp>

namespace bitpress::cli {

struct Invocation {
    std::function<Outcome(const Arguments&, const Job&)> command;
    Arguments arguments;
    std::string python;
    int threads = 0;
    bool verbose = false;
};

/// Defines the commands on `app`, so that parsing fills `invocation`.
void defineCommands(CLI::App& app, Invocation& invocation);

} // namespace bitpress::cli
