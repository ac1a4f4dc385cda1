#include "engine/pipeline/side_by_side.h"

#include "engine/runtime/compute.h"

#include <algorithm>

namespace bitpress {
namespace {

std::vector<fs::file_time_type> modificationsOf(const std::vector<std::string>& sources)
{
    std::vector<fs::file_time_type> times;
    times.reserve(sources.size());
    for (const std::string& source : sources) {
        std::error_code isNoPath;
        times.push_back(fs::last_write_time(source, isNoPath));
    }
    return times;
}

/// A model can only judge tokens from its own vocabulary, for inputs that it takes.
bool canJudge(const InputSpec& reference, const InputSpec& other)
{
    return reference.task.classCount == other.task.classCount &&
           reference.signature.inputs.size() == other.signature.inputs.size() &&
           reference.requireGeneration().context >= other.requireGeneration().context;
}

} // namespace

SideBySide::SideBySide(const ComparisonRequest& request, const Job& job)
    : m_request(request), m_modified(modificationsOf(request.sources)),
      m_chats(request.sources.size())
{
    if (request.sources.empty()) {
        throw inputError(msg("There is no model to compare."), msg("Add at least one."));
    }
    const ThreadCountScope threads(request.threads);
    const OpenOptions opening{.trustCode = request.evaluation.opening.trustCode};
    for (const std::string& source : request.sources) {
        m_speakers.push_back(std::make_unique<Speaker>(source, opening, job));
    }
}

bool SideBySide::serves(const ComparisonRequest& request) const
{
    return request.sources == m_request.sources && request.threads == m_request.threads &&
           modificationsOf(request.sources) == m_modified;
}

std::vector<std::string> SideBySide::labels() const
{
    std::vector<std::string> names;
    while (names.size() < m_speakers.size()) {
        names.push_back(shortNameOf(m_request.sources, names.size()));
    }
    return names;
}

bool SideBySide::chats() const
{
    return m_speakers.front()->inputSpec().requireGeneration().chats;
}

void SideBySide::answer(const std::string& text, const fs::path& clip, bool goesOn,
                        const Listener& listener, const Job& job)
{
    const ThreadCountScope threads(m_request.threads);
    const Speaker& reference = *m_speakers.front();
    std::vector<std::unique_ptr<Answering>> answers;
    std::vector<Prompt> prompts;
    for (const auto& speaker : m_speakers) {
        const InputSpec& inputSpec = speaker->inputSpec();
        Prompt prompt{goesOn && inputSpec.requireGeneration().chats ? m_chats[prompts.size()]
                                                                    : std::vector<ChatTurn>(),
                      clip};
        prompt.turns.push_back({"user", text});
        const bool isJudged = !prompts.empty() && canJudge(reference.inputSpec(), inputSpec);
        if (!prompts.empty() && !isJudged) {
            job.note(
                msg("%1 is another kind of model than the reference, so its tokens are not tinted.")
                    .with(speaker->name()));
        }
        answers.push_back(std::make_unique<Answering>(*speaker, prompt, GenerationOptions(),
                                                      isJudged ? &reference : nullptr, job));
        prompts.push_back(prompt);
    }
    job.begin(msg("Answering"));
    for (size_t model = 0; model < answers.size(); ++model) {
        m_chats[model] = prompts[model].turns;
        m_chats[model].push_back({"assistant", ""});
    }
    while (!std::ranges::all_of(answers, &Answering::isDone)) {
        for (size_t model = 0; model < answers.size(); ++model) {
            if (Answering& answering = *answers[model]; !answering.isDone()) {
                answering.advance(job);
                m_speakers[model]->decoder().parkThreads(job);
                m_chats[model].back().content = answering.generation().text(); // kept if stopped
                listener(model, answering.generation());
            }
        }
    }
}

} // namespace bitpress
