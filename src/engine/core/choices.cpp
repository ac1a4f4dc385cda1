#include "engine/core/choices.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>

namespace bitpress {

size_t findChoice(const std::vector<std::string>& names, const std::string& word,
                  const Message& where)
{
    const auto found = std::ranges::find(names, toLower(trimmed(word)), toLower);
    if (found == names.end()) {
        throw inputError(msg("%1: \"%2\" is unknown.").with(where, word),
                         suggestion(word, names, msg("Use one of: %1.").with(join(names))));
    }
    return static_cast<size_t>(found - names.begin());
}

} // namespace bitpress
