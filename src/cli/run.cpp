#include "cli/run.h"

#include "cli/console.h"
#include "cli/options.h"
#include "engine/core/installation.h"
#include "engine/export/report.h"
#include "engine/runtime/compute.h"

#include <iostream>

namespace bitpress::cli {
namespace {

int exitCodeOf(const Error& error)
{
    switch (error.kind()) {
    case Error::Kind::BadInput:
    case Error::Kind::NeedsConsent:
        return 2;
    case Error::Kind::Cancelled:
        return 130;
    case Error::Kind::WorkFailed:
        break;
    }
    return 1;
}

/// Throws CLI::Success for --help and --version, and an input error for wrong usage.
void parse(CLI::App& app, int argc, const char* const* argv)
{
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success&) {
        throw;
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        if (chosen.empty() && argc > 1 && argv[1][0] != '-') {
            std::vector<std::string> names;
            for (const CLI::App* command : app.get_subcommands({})) {
                names.push_back(command->get_name());
            }
            findChoice(names, argv[1], msg("The command"));
        }
        throw inputError(Message::verbatim(std::string(error.what()) + "."),
                         msg("See \"bitpress-cli %1--help\".")
                             .with(chosen.empty() ? "" : chosen[0]->get_name() + " "));
    }
}

} // namespace

int run(int argc, const char* const* argv)
{
    CLI::App app("Makes trained models smaller and faster.", "bitpress-cli");
    app.set_version_flag("--version", "Bitpress " + productVersion());
    app.require_subcommand(1);
    Invocation invocation;
    defineCommands(app, invocation);

    Console console;
    Outcome outcome;
    int exitCode = 0;
    try {
        parse(app, argc, argv);
        configureCompute(invocation.threads);
        choosePython(invocation.python);
        const Job job = console.job();
        Outcome result = invocation.command(invocation.arguments, job);
        requireNoMappingFaultSince(job.mappingFaultsAtStart);
        outcome = std::move(result);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (...) {
        outcome.failure = Error::from(std::current_exception());
    }
    if (const std::optional<Error>& error = outcome.failure) {
        console.showError(*error, invocation.verbose);
        exitCode = exitCodeOf(*error);
        outcome.json["error"] = {{"cause", error->cause().text()},
                                 {"remedy", error->remedy().text()},
                                 {"detail", error->detail()}};
    }
    console.clearProgress();
    outcome.json["ok"] = exitCode == 0;
    addNotices(outcome.json, console.notices());
    // Looked up again, because wrong usage can end the parsing before the flag is read.
    const bool wantsJson = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    std::cout << (invocation.arguments.json || wantsJson ? prettyJson(outcome.json)
                                                         : printable(outcome.text));
    return exitCode;
}

} // namespace bitpress::cli
