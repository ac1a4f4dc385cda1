#pragma once

#include "engine/pipeline/compare.h"
#include "engine/pipeline/generate.h"

namespace bitpress {

/// Lets several generating models answer the same prompts. Use it from one thread.
class SideBySide {
public:
    /// Loads the request's models; its samples are not needed. The first is the reference.
    SideBySide(const ComparisonRequest& request, const Job& job);

    /// Whether it holds the request's models, as they are on the disk now.
    bool serves(const ComparisonRequest& request) const;
    std::vector<std::string> labels() const;
    bool takesClips() const { return m_speakers.front()->inputSpec().takesSound(); }
    /// Whether earlier prompts and answers count for the next.
    bool chats() const;

    using Listener = std::function<void(size_t model, const Generation& soFar)>;

    /// The models take turns, a token at a time, and each is timed on its own steps alone. With
    /// `goesOn`, each model that chats has its own earlier answers before it.
    void answer(const std::string& text, const fs::path& clip, bool goesOn,
                const Listener& listener, const Job& job);

private:
    ComparisonRequest m_request;
    std::vector<fs::file_time_type> m_modified;
    std::vector<std::unique_ptr<Speaker>> m_speakers;
    std::vector<std::vector<ChatTurn>> m_chats;
};

} // namespace bitpress
