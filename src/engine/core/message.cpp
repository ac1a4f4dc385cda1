#include "engine/core/message.h"

namespace bitpress {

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

Message Message::verbatim(std::string text)
{
    Message message;
    message.m_verbatim = std::move(text);
    return message;
}

Message Message::verbatim(const Figure& figure)
{
    Message message;
    message.m_verbatim = figure;
    message.m_isFigure = true;
    return message;
}

std::string Message::text(const Language& language) const
{
    if (m_id == nullptr) {
        const size_t point = m_verbatim.find('.');
        return m_isFigure && point != std::string::npos && !language.decimalMark.empty()
                   ? std::string(m_verbatim).replace(point, 1, language.decimalMark)
                   : m_verbatim;
    }
    std::string pattern = language.translate ? language.translate(m_id, m_count) : m_id;
    if (m_count == 1 && pattern == m_id) {
        pattern = m_singular;
    }
    std::string result;
    for (size_t i = 0; i < pattern.size(); ++i) {
        const char next = i + 1 < pattern.size() ? pattern[i + 1] : '\0';
        const auto argument = static_cast<size_t>(next - '1');
        if (pattern[i] == '%' && next >= '1' && next <= '9' && argument < m_arguments.size()) {
            result += m_arguments[argument].text(language);
            ++i;
        } else {
            result += pattern[i];
        }
    }
    return result;
}

} // namespace bitpress
