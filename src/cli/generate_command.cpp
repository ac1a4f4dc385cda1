#include "cli/commands.h"
#include "cli/console.h"
#include "engine/core/text.h"
#include "engine/export/summary.h"

#include <iostream>

namespace bitpress::cli {
namespace {

Prompt promptOf(const Arguments& arguments)
{
    if (!arguments.prompt && arguments.input.empty()) {
        throw inputError(msg("There is nothing to answer."), msg("Give --prompt or --input."));
    }
    Prompt prompt = arguments.prompt ? Prompt{.turns = {{"user", *arguments.prompt}}}
                                     : Prompt::read(arguments.input);
    if (!arguments.system.empty()) {
        prompt.turns.insert(prompt.turns.begin(), {"system", arguments.system});
    }
    prompt.isRaw = arguments.raw;
    return prompt;
}

} // namespace

Outcome runGenerate(const Arguments& arguments, const Job& job)
{
    const Prompt prompt = promptOf(arguments);
    const Speaker speaker(arguments.model, arguments.opening, job);
    Answering answering(speaker, prompt, arguments.generation, nullptr, job);
    const Generation& generation = answering.generation();
    job.begin({}); // clears the progress line, which the answer would follow
    for (size_t shown = 0; !answering.isDone();) {
        answering.advance(job);
        for (; shown < generation.pieces.size() && !arguments.json; ++shown) {
            std::cout << printable(generation.pieces[shown].text) << std::flush;
        }
    }
    if (!arguments.json) {
        std::cout << '\n' << std::flush;
    }
    const AnswerTime& time = generation.time;
    const bool hasRate = time.furtherTokens > 0;
    job.note(describeAnswer(time, std::ssize(generation.tokens)));
    if (!generation.whyCut().empty()) {
        job.warn(generation.whyCut());
    }
    return {"",
            {{"text", generation.text()},
             {"tokens", generation.tokens},
             {"is_whole", generation.ending == Generation::Ending::Whole},
             {"first_token_ms", time.firstToken},
             {"tokens_per_second", hasRate ? Json(time.tokensPerSecond()) : Json()},
             {"runtime", speaker.decoder().runtimeName()}}};
}

} // namespace bitpress::cli
