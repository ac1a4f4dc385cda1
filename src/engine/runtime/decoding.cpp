#include "engine/runtime/decoding.h"

#include "engine/core/error.h"
#include "engine/metrics/ground_truth.h"
#include "engine/runtime/aten.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace bitpress {
namespace {

/// The rows, padded on the left, and their mask.
std::pair<Tensor, Tensor> leftPadded(const std::vector<TokenIds>& rows)
{
    const int64_t length = std::ssize(std::ranges::max(rows, {}, &TokenIds::size));
    const Tensor tokens(DType::Int64, {std::ssize(rows), length});
    const Tensor mask(DType::Int64, tokens.shape());
    int64_t end = 0;
    for (const TokenIds& row : rows) {
        const int64_t start = (end += length) - std::ssize(row);
        std::ranges::copy(row, tokens.values<int64_t>().begin() + start);
        std::ranges::fill(mask.values<int64_t>().subspan(start, row.size()), 1);
    }
    return {tokens, mask};
}

Tensor lastScores(Decoder& decoder, Decoder::Cache& cache, const std::vector<TokenIds>& rows,
                  const Job& job)
{
    const auto [tokens, mask] = leftPadded(rows);
    const at::Tensor all = toAten(decoder.step(cache, tokens, mask, job));
    return fromAten(all.select(1, -1).to(at::kFloat).contiguous());
}

void suppress(std::span<float> scores, std::span<const int64_t> tokens)
{
    for (const int64_t token : tokens) {
        if (std::cmp_less(token, scores.size())) {
            scores[token] = -HUGE_VALF;
        }
    }
}

/// The tokens that would complete an n-gram which the text has already.
TokenIds repeatingTokens(const TokenIds& text, int64_t size)
{
    TokenIds tokens;
    for (int64_t first = 0; size > 0 && first + size <= std::ssize(text); ++first) {
        if (std::equal(text.end() - (size - 1), text.end(), text.begin() + first)) {
            tokens.push_back(text[first + size - 1]);
        }
    }
    return tokens;
}

} // namespace

TokenIds Written::whole() const
{
    TokenIds all = prompt;
    all.insert(all.end(), tokens.begin(), tokens.end());
    return all;
}

Decoding::Decoding(Decoder& decoder, Decoder::Cache cache, const std::vector<TokenIds>& prompts,
                   GenerationSettings settings, const DecodingOptions& options, const Job& job)
    : m_decoder(decoder), m_cache(std::move(cache)), m_settings(std::move(settings)),
      m_options(options), m_random(options.seed)
{
    for (const TokenIds& prompt : prompts) {
        m_running.push_back(m_texts.size());
        m_texts.push_back({prompt.empty() ? m_settings.startTokens : prompt});
        if (m_texts.back().prompt.empty()) {
            throw inputError(msg("The prompt is empty, and the model has no token to start with."),
                             msg("Give it some text."));
        }
    }
    if (!m_settings.languages.empty()) {
        addLanguages(job);
    }
    for (const Written& text : m_texts) {
        m_length = std::max(m_length, std::ssize(text.prompt));
    }
}

void Decoding::addLanguages(const Job& job)
{
    Tensor scores;
    if (!m_options.language) {
        Decoder::Cache aside = m_cache;
        const std::vector firsts(m_texts.size(), TokenIds{m_texts[0].prompt[0]});
        scores = lastScores(m_decoder, aside, firsts, job);
    }
    for (int64_t row = 0; row < std::ssize(m_texts); ++row) {
        const auto scoreOf = [&](int64_t token) {
            return token < scores.shape()[1] ? scores.rows(row, 1).values<float>()[token]
                                             : -HUGE_VALF;
        };
        TokenIds& prompt = m_texts[row].prompt;
        prompt.insert(
            prompt.begin() + 1,
            m_options.language
                ? *m_options.language
                : std::ranges::max(std::views::values(m_settings.languages), {}, scoreOf));
    }
}

bool Decoding::isDone() const
{
    return m_steps >= m_options.mostNewTokens || fillsContext() ||
           std::ranges::all_of(m_texts, &Written::hasEnded);
}

void Decoding::applyRules(const Written& text, std::span<float> scores) const
{
    const TokenIds whole = text.whole();
    const auto penalty = static_cast<float>(m_settings.repetitionPenalty);
    for (const int64_t token :
         std::set(whole.begin(), penalty == 1 ? whole.begin() : whole.end())) {
        if (std::cmp_less(token, scores.size())) {
            scores[token] = scores[token] < 0 ? scores[token] * penalty : scores[token] / penalty;
        }
    }
    suppress(scores, repeatingTokens(whole, m_settings.noRepeatNgramSize));
    suppress(scores, m_settings.suppressedTokens);
    if (text.tokens.empty()) {
        suppress(scores, m_settings.suppressedFirstTokens);
    }
    if (std::ssize(whole) < m_settings.minLength) {
        suppress(scores, m_settings.endTokens);
    }
}

Tensor Decoding::nextScores(const Job& job)
{
    std::vector<TokenIds> unread;
    for (const size_t index : m_running) {
        const Written& text = m_texts[index];
        unread.push_back(m_steps == 0 ? text.prompt : TokenIds{text.tokens.back()});
    }
    Tensor scores = lastScores(m_decoder, m_cache, unread, job);
    for (int64_t row = 0; row < std::ssize(m_running); ++row) {
        applyRules(m_texts[m_running[row]], scores.rows(row, 1).values<float>());
    }
    ++m_steps;
    ++m_length;
    return scores;
}

int64_t Decoding::draw(std::span<const float> scores)
{
    const int64_t likeliest = topClass(scores);
    if (m_options.temperature == 0) {
        return likeliest;
    }
    std::vector<std::pair<double, int64_t>> shares;
    double total = 0;
    for (const float score : scores) {
        const double share = std::exp((score - scores[likeliest]) / m_options.temperature);
        total += shares.emplace_back(share, std::ssize(shares)).first;
    }
    if (m_options.topP < 1) {
        std::ranges::sort(shares, std::greater());
        double kept = 0;
        for (auto share = shares.begin(); kept < m_options.topP * total && share != shares.end();) {
            kept += (share++)->first;
        }
        total = kept;
    }
    // Not a standard distribution, whose results differ between standard libraries.
    double rest = std::ldexp(static_cast<double>(m_random() >> 11), -53) * total;
    const auto drawn =
        std::ranges::find_if(shares, [&](const auto& share) { return (rest -= share.first) < 0; });
    return drawn != shares.end() ? drawn->second : likeliest;
}

void Decoding::append(Written& text, int64_t token) const
{
    text.tokens.push_back(token);
    text.hasEnded = std::ranges::count(m_settings.endTokens, token) > 0;
}

void Decoding::advance(const Job& job)
{
    const Tensor scores = nextScores(job);
    for (int64_t row = 0; row < std::ssize(m_running); ++row) {
        append(m_texts[m_running[row]], draw(scores.rows(row, 1).values<float>()));
    }
    dropEnded();
}

/// Otherwise one text that never ends would keep a whole batch running.
void Decoding::dropEnded()
{
    std::vector<int64_t> rows;
    for (int64_t row = 0; row < std::ssize(m_running); ++row) {
        if (!m_texts[m_running[row]].hasEnded) {
            rows.push_back(row);
        }
    }
    if (!rows.empty() && rows.size() < m_running.size()) {
        Decoder::keepRows(m_cache, rows);
        std::erase_if(m_running, [&](size_t index) { return m_texts[index].hasEnded; });
    }
}

void Decoding::finish(const Job& job)
{
    while (!isDone()) {
        advance(job);
    }
}

Decoding::Preference Decoding::follow(int64_t token, const Job& job)
{
    const Tensor all = nextScores(job);
    const std::span<const float> scores = all.rows(0, 1).values<float>();
    append(m_texts.front(), token);
    const int64_t likeliest = topClass(scores);
    return {likeliest,
            std::cmp_less(token, scores.size()) ? scores[likeliest] - scores[token] : HUGE_VAL};
}

} // namespace bitpress
