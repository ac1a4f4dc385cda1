#pragma once

#include "engine/core/message.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bitpress {

/// ASCII letters only, whatever the locale.
std::string toLower(std::string_view text);
std::string trimmed(std::string_view text);
std::string firstLine(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");
/// Joins at most `most` parts, and then gives the total: "a, b, c, … (12)".
std::string joinSome(const std::vector<std::string>& parts, size_t most = 5);
bool isIdentifier(std::string_view text);
/// Compares runs of digits as numbers, so that "layer2" comes before "layer10".
bool naturallyLess(std::string_view a, std::string_view b);
/// The lower-case runs of letters and digits: "model_EMA.fc1" gives model, ema and fc1.
std::vector<std::string> wordsOf(std::string_view text);

Figure formatFixed(double value, int decimals);
Figure formatSignificant(double value, int digits = 3);
/// Decimal units, as file managers show them: "46.8 MB".
Figure formatBytes(int64_t bytes);

/// Quotes the text, if needed, so that a POSIX shell reads it as one literal word.
std::string shellWord(std::string_view text);
/// Abbreviates with k, M or B: "11.7 M".
Figure formatCount(int64_t count);

/// "Did you mean …?" with the candidates nearest to `word`, or `otherwise` if none is near.
Message suggestion(std::string_view word, const std::vector<std::string>& candidates,
                   const Message& otherwise);

} // namespace bitpress
