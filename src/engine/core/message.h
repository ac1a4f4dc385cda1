#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace bitpress {

/// A formatted number, perhaps with a unit. It is stored with a decimal point, as files need; the
/// window shows the locale's decimal mark instead.
struct Figure : std::string {};

/// Something that the user can change, which a remedy points to.
struct Setting {
    /// The command-line option without its leading dashes: "max-drop".
    const char* name = nullptr;
    /// The value that the remedy suggests, if any.
    std::string value;
};

/// Text for people: an id with arguments, so that the window can translate it. The id is the
/// English sentence, with %1 to %9 where the arguments go, and %s after each mention of a setting.
class Message {
public:
    struct Language {
        /// `count` chooses among plural forms, and is negative for an id that has none.
        std::function<std::string(const char* id, int64_t count)> translate;
        /// Replaces the decimal point in figures; empty keeps the point.
        std::string decimalMark;
        /// Says where the user finds a setting, or returns "" to omit it. Unset: its --option.
        std::function<std::string(const Setting&)> placeOf;
    };

    Message() = default;

    /// Text that is never translated or searched for placeholders: names and paths.
    static Message verbatim(std::string text);
    static Message verbatim(const Figure& figure);

    template <typename... Arguments>
    [[nodiscard]] Message with(const Arguments&... arguments) const
    {
        Message result = *this;
        (result.m_arguments.push_back(asArgument(arguments)), ...);
        return result;
    }

    /// A copy with `setting` bound to the next %s.
    [[nodiscard]] Message pointingTo(const char* setting, std::string value = {}) const;
    const std::vector<Setting>& settings() const { return m_settings; }

    bool empty() const { return m_id == nullptr && m_verbatim.empty(); }

    /// Redacted copies: "…" replaces each path, or (`withoutNames`) every argument but the counts.
    [[nodiscard]] Message withoutPaths() const;
    [[nodiscard]] Message withoutNames() const;

    /// In English, unless a language is given.
    std::string text(const Language& language = {}) const;

private:
    friend Message msg(const char* id, const char* singular, int64_t count);

    enum class Kind { Text, Figure, Count, Path };

    static Message ofKind(Kind kind, std::string text);
    Message withholding(const std::function<bool(const Message&)>& isPrivate) const;

    static Message asArgument(const Message& message) { return message; }
    static Message asArgument(const std::string& text) { return verbatim(text); }
    static Message asArgument(const Figure& figure) { return verbatim(figure); }
    static Message asArgument(const char* text) { return verbatim(text); }
    static Message asArgument(const std::filesystem::path& path)
    {
        return ofKind(Kind::Path, path.string());
    }
    static Message asArgument(std::integral auto count)
    {
        return ofKind(Kind::Count, std::to_string(count));
    }

    const char* m_id = nullptr;
    const char* m_singular = nullptr;
    int64_t m_count = -1;
    std::string m_verbatim;
    Kind m_kind = Kind::Text;
    std::vector<Message> m_arguments;
    std::vector<Setting> m_settings;
};

/// `id` must be a string literal: lupdate collects these calls.
Message msg(const char* id);
/// For a sentence that changes with a count; `id` is its plural.
Message msg(const char* id, const char* singular, int64_t count);

} // namespace bitpress
