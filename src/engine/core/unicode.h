#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace bitpress {

/// UTF-8 from the bytes of `file`: by their byte-order mark, else in `encoding`, which has IANA's
/// names, else as UTF-8. Throws an input error with the line of the first byte that does not fit.
std::string decodeText(std::string_view bytes, const std::filesystem::path& file);
/// For samples, whose encoding the user can state.
std::string decodeText(std::string_view bytes, const std::filesystem::path& file,
                       const std::string& encoding);

/// Equal for texts that differ only in letter case, or in how their accents are composed.
std::string foldCase(std::string_view text);

} // namespace bitpress
