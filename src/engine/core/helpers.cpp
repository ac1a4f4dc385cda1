#include "engine/core/helpers.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/installation.h"
#include "engine/core/subprocess.h"
#include "engine/core/text.h"

namespace bitpress {

std::string runHelper(const std::string& name, std::vector<std::string> arguments,
                      const Message& failure, const Job& job)
{
    const fs::path program = helperFolder() / name;
    if (!fs::exists(program)) {
        throw workError(msg("%1: %2 is missing.").with(failure, program),
                        msg("Build or install Bitpress whole, with its window."));
    }
    arguments.insert(arguments.begin(), program.string());
    Subprocess helper(arguments);
    const std::optional<std::string> answer = helper.readLine(job);
    if (!answer) {
        const std::string said = trimmed(helper.errorOutput());
        throw workError(
            msg("%1: %2").with(failure, said.empty()
                                            ? msg("the program for it ended without a word.")
                                            : Message::verbatim(said.substr(said.rfind('\n') + 1))),
            msg("Check that there is memory and disk space to spare, and try again."), said);
    }
    return *answer;
}

} // namespace bitpress
