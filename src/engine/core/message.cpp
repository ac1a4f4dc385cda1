#include "engine/core/message.h"

#include <algorithm>
#include <array>

namespace bitpress {
namespace {

std::string optionOf(const Setting& setting)
{
    return std::string("--") + setting.name + (setting.value.empty() ? "" : " " + setting.value);
}

} // namespace

Message msg(const char* id)
{
    return msg(id, id, -1);
}

Message msg(const char* id, const char* singular, int64_t count)
{
    Message message;
    message.m_id = id;
    message.m_singular = singular;
    message.m_count = count;
    return message;
}

Message Message::ofKind(Kind kind, std::string text)
{
    Message message;
    message.m_verbatim = std::move(text);
    message.m_kind = kind;
    return message;
}

Message Message::verbatim(std::string text)
{
    return ofKind(Kind::Text, std::move(text));
}

Message Message::verbatim(const Figure& figure)
{
    return ofKind(Kind::Figure, figure);
}

Message Message::pointingTo(const char* setting, std::string value) const
{
    Message result = *this;
    result.m_settings.push_back({setting, std::move(value)});
    return result;
}

Message Message::withholding(const std::function<bool(const Message&)>& isPrivate) const
{
    Message shown = *this;
    for (Message& argument : shown.m_arguments) {
        argument = argument.m_id == nullptr && isPrivate(argument)
                       ? verbatim("…")
                       : argument.withholding(isPrivate);
    }
    return shown;
}

Message Message::withoutPaths() const
{
    return withholding([](const Message& argument) {
        // Text from another program may contain an absolute path anywhere.
        const std::string text = " " + argument.m_verbatim;
        return argument.m_kind == Kind::Path ||
               std::ranges::any_of(std::array{" /", "'/", "\"/", "(/", "=/"}, [&](auto* start) {
                   return text.find(start) != std::string::npos;
               });
    });
}

Message Message::withoutNames() const
{
    return withholding([](const Message& argument) { return argument.m_kind != Kind::Count; });
}

std::string Message::text(const Language& language) const
{
    if (m_id == nullptr) {
        const size_t point = m_verbatim.find('.');
        return m_kind == Kind::Figure && point != std::string::npos && !language.decimalMark.empty()
                   ? std::string(m_verbatim).replace(point, 1, language.decimalMark)
                   : m_verbatim;
    }
    std::string pattern = language.translate ? language.translate(m_id, m_count) : m_id;
    if (m_count == 1 && pattern == m_id) {
        pattern = m_singular;
    }
    std::string result;
    auto setting = m_settings.begin();
    for (size_t i = 0; i < pattern.size(); ++i) {
        const char next = i + 1 < pattern.size() ? pattern[i + 1] : '\0';
        const auto argument = static_cast<size_t>(next - '1');
        if (pattern[i] == '%' && next >= '1' && next <= '9' && argument < m_arguments.size()) {
            result += m_arguments[argument].text(language);
            ++i;
        } else if (pattern[i] == '%' && next == 's' && setting != m_settings.end()) {
            const std::string place =
                language.placeOf ? language.placeOf(*setting) : optionOf(*setting);
            result += place.empty() ? "" : " (" + place + ")";
            ++setting;
            ++i;
        } else {
            result += pattern[i];
        }
    }
    return result;
}

} // namespace bitpress
