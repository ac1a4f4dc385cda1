#include "cli/reference.h"

#include "engine/core/choices.h"
#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/metrics/task.h"
#include "engine/plan/backend.h"
#include "engine/recipe/presets.h"

#include <CLI/CLI.hpp>

#include <format>

namespace bitpress::cli {
namespace {

using CLI::detail::find_and_replace;
using Options = std::vector<const CLI::Option*>;

std::vector<const CLI::App*> commandsOf(const CLI::App& app)
{
    return app.get_subcommands({});
}

Options namedOptionsOf(const CLI::App& command)
{
    // CLI11 lists the common options with every command too.
    const CLI::App* parent = command.get_parent();
    return command.get_options([&](const CLI::Option* option) {
        return option->nonpositional() &&
               (parent == nullptr || parent->get_option_no_throw(option->get_name()) == nullptr);
    });
}

Options operandsOf(const CLI::App& command)
{
    return command.get_options([](const CLI::Option* option) { return !option->nonpositional(); });
}

std::string flagOf(const CLI::Option* option)
{
    return "--" + option->get_lnames().front();
}

bool takesValue(const CLI::Option* option)
{
    return option->get_items_expected_max() > 0;
}

/// The options that take one of a fixed set of values, with the values separated by spaces.
std::map<std::string, std::string> choicesByFlag()
{
    return {{"--preset", CLI::detail::join(
                             presets(), [](const Preset& p) { return p.name; }, " ")},
            {"--format", join(choiceNames(backends()), " ")},
            {"--task", join(choiceNames(tasks()), " ")},
            {"--minimize", "size latency"}};
}

std::string roff(const std::string& text)
{
    const std::string escaped = find_and_replace(find_and_replace(text, "\\", "\\e"), "-", "\\-");
    return "\\&" + find_and_replace(escaped, "\n", "\n.br\n\\&") + "\n";
}

std::string roffList(const Options& options)
{
    std::string list;
    for (const CLI::Option* option : options) {
        const std::string name = option->get_name(false, true);
        list += ".TP\n.B " + roff(find_and_replace(name, ",", ", ") +
                                  (option->nonpositional() && takesValue(option) ? " VALUE" : ""));
        list += roff(option->get_description());
    }
    return list;
}

std::string bashScript(const CLI::App& app)
{
    const auto flagsOf = [](const CLI::App& command) {
        return CLI::detail::join(namedOptionsOf(command), flagOf, " ");
    };
    std::string script = "_bitpress_cli() {\n"
                         "    local typed=${COMP_WORDS[COMP_CWORD]} word offered= own= chosen=\n"
                         "    for word in \"${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}\"; do\n"
                         "        case $chosen$word in\n";
    for (const CLI::App* command : commandsOf(app)) {
        script += std::format("        {}) chosen=: own='{}' ;;\n", command->get_name(),
                              flagsOf(*command));
    }
    script += "        esac\n    done\n    case ${COMP_WORDS[COMP_CWORD - 1]} in\n";
    for (const auto& [flag, choices] : choicesByFlag()) {
        script += std::format("    {}) offered='{}' ;;\n", flag, choices);
    }
    const auto nameOf = [](const CLI::App* command) { return command->get_name(); };
    return script + std::format("    *) if [[ $typed == -* ]]; then offered=\"$own {}\"\n"
                                "       elif [[ -z $chosen ]]; then offered='{}'; fi ;;\n"
                                "    esac\n"
                                "    COMPREPLY=($(compgen -W \"$offered\" -- \"$typed\"))\n"
                                "}}\n"
                                "complete -o default -F _bitpress_cli bitpress-cli\n",
                                flagsOf(app), CLI::detail::join(commandsOf(app), nameOf, " "));
}

/// Quotes the first line of `text` as one fish or zsh word.
std::string inQuotes(const std::string& text)
{
    return "'" + find_and_replace(firstLine(text), "'", "'\\''") + "'";
}

std::string fishScript(const CLI::App& app)
{
    std::string script;
    const auto choices = choicesByFlag();
    const auto addOptions = [&](const CLI::App& command, const std::string& condition) {
        for (const CLI::Option* option : namedOptionsOf(command)) {
            const auto few = choices.find(flagOf(option));
            const std::string values = few != choices.end() ? " -x -a " + inQuotes(few->second)
                                       : takesValue(option) ? " -r"
                                                            : "";
            script += std::format("complete -c bitpress-cli{} -l {}{} -d {}\n", condition,
                                  option->get_lnames().front(), values,
                                  inQuotes(option->get_description()));
        }
    };
    addOptions(app, "");
    for (const CLI::App* command : commandsOf(app)) {
        script += std::format("complete -c bitpress-cli -n __fish_use_subcommand -f -a {} -d {}\n",
                              command->get_name(), inQuotes(command->get_description()));
        addOptions(*command, " -n '__fish_seen_subcommand_from " + command->get_name() + "'");
    }
    return script;
}

std::string zshScript(const CLI::App& app)
{
    const auto choices = choicesByFlag();
    const auto specsOf = [&](const CLI::App& command) {
        std::string specs;
        for (const CLI::Option* option : namedOptionsOf(command)) {
            const auto few = choices.find(flagOf(option));
            const std::string values = few != choices.end() ? ":value:(" + few->second + ")"
                                       : takesValue(option) ? ":value:_files"
                                                            : "";
            specs += " " + inQuotes(std::format("*{}[{}]{}", flagOf(option),
                                                firstLine(option->get_description()), values));
        }
        return specs;
    };
    std::string names;
    std::string cases;
    for (const CLI::App* command : commandsOf(app)) {
        names += " " + inQuotes(command->get_name() + ":" + command->get_description());
        cases += std::format("{}) _arguments $common{} '*:file:_files' ;;\n", command->get_name(),
                             specsOf(*command));
    }
    return std::format("#compdef bitpress-cli\nlocal state line curcontext=$curcontext\n"
                       "local -a common=({}) names=({})\n"
                       "_arguments -C $common '1: :{{_describe command names}}' '*:: :->rest'\n"
                       "[[ $state == rest ]] && case $line[1] in\n{}esac\n",
                       specsOf(app), names, cases);
}

} // namespace

std::string manPage(const CLI::App& app)
{
    std::string page = ".TH BITPRESS\\-CLI 1 \"\" \"Bitpress " + productVersion() + "\"\n";
    page += ".SH NAME\nbitpress\\-cli \\- make trained models smaller and faster\n"
            ".SH SYNOPSIS\n.B bitpress\\-cli\n.I COMMAND\n.RI [ OPTIONS ]\n"
            ".SH OPTIONS OF EVERY COMMAND\n" +
            roffList(namedOptionsOf(app)) + ".SH COMMANDS\n";
    for (const CLI::App* command : commandsOf(app)) {
        Options options = namedOptionsOf(*command);
        std::erase(options, command->get_help_ptr());
        page += ".SS " + roff(command->get_name()) + roff(command->get_description() + ".") +
                roffList(operandsOf(*command)) + roffList(options);
    }
    return page + ".SH EXIT STATUS\n0 if it is done, 1 if the work failed or a check did not hold, "
                  "2 for bad input or usage,\nand 130 if it was stopped.\n"
                  ".SH SEE ALSO\n.BR bitpress (1),\nand the manual in\n.I share/doc/bitpress\n"
                  "under the installation's folder.\n";
}

std::string completionScript(const CLI::App& app, const std::string& shell)
{
    const Choices<decltype(&bashScript)> writers{
        {"bash", bashScript}, {"zsh", zshScript}, {"fish", fishScript}};
    return parseChoice(writers, shell, Message::verbatim("SHELL"))(app);
}

} // namespace bitpress::cli
