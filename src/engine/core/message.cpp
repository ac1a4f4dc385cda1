#include "engine/core/message.h"

namespace bitpress {

Message msg(const char* id)
{
    Message message;
    message.m_id = id;
    return message;
}

Message Message::verbatim(std::string text)
{
    Message message;
    message.m_verbatim = std::move(text);
    return message;
}

std::string Message::text(const Translator& translate) const
{
    if (m_id == nullptr) {
        return m_verbatim;
    }
    const std::string pattern = translate ? translate(m_id) : m_id;
    std::string result;
    for (size_t i = 0; i < pattern.size(); ++i) {
        const char next = i + 1 < pattern.size() ? pattern[i + 1] : '\0';
        const auto argument = static_cast<size_t>(next - '1');
        if (pattern[i] == '%' && next >= '1' && next <= '9' && argument < m_arguments.size()) {
            result += m_arguments[argument].text(translate);
            ++i;
        } else {
            result += pattern[i];
        }
    }
    return result;
}

} // namespace bitpress
