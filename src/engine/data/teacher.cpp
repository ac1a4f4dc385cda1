#include "engine/data/teacher.h"

namespace bitpress {

std::vector<Written> Teacher::write(const std::vector<Tensor>& source,
                                    const std::vector<TokenIds>& prompts,
                                    const GenerationSettings& settings,
                                    const DecodingOptions& options, const Job& job)
{
    const std::scoped_lock lock(m_mutex);
    m_runner = m_runner ? m_runner : m_open();
    Decoder& decoder = *m_runner->decoder();
    Decoding decoding(decoder, decoder.start(source, job), prompts, settings, options, job);
    decoding.finish(job);
    return decoding.texts();
}

std::optional<Written> Teacher::recall(size_t key)
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_written.find(key);
    return found == m_written.end() ? std::nullopt : std::optional(found->second);
}

void Teacher::remember(size_t key, const Written& written)
{
    const std::scoped_lock lock(m_mutex);
    m_written.try_emplace(key, written);
}

} // namespace bitpress
