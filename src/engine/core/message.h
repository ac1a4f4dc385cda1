#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace bitpress {

/// Text for people: an id with arguments, so that the window can translate it.
/// The id is the English sentence, with %1 to %9 where the arguments go.
class Message {
public:
    using Translator = std::function<std::string(const char* id)>;

    Message() = default;

    /// Text that is never translated or searched for placeholders: names, paths, numbers.
    static Message verbatim(std::string text);

    template <typename... Arguments>
    [[nodiscard]] Message with(const Arguments&... arguments) const
    {
        Message result = *this;
        (result.m_arguments.push_back(asArgument(arguments)), ...);
        return result;
    }

    bool empty() const { return m_id == nullptr && m_verbatim.empty(); }

    /// In English, unless a translator is given.
    std::string text(const Translator& translate = {}) const;

private:
    friend Message msg(const char* id);

    static Message asArgument(const Message& message) { return message; }
    static Message asArgument(const std::string& text) { return verbatim(text); }
    static Message asArgument(const char* text) { return verbatim(text); }
    static Message asArgument(const std::filesystem::path& path) { return verbatim(path.string()); }
    static Message asArgument(std::integral auto count) { return verbatim(std::to_string(count)); }

    const char* m_id = nullptr;
    std::string m_verbatim;
    std::vector<Message> m_arguments;
};

/// `id` must be a string literal: lupdate collects these calls.
Message msg(const char* id);

} // namespace bitpress
