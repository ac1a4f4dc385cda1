#pragma once

// What each parser must do with any bytes: read them, or refuse them with a cause and a remedy.

#include "engine/core/files.h"

#include <map>
#include <string>
#include <string_view>

namespace bitpress::fuzz {

/// Reads the bytes as the product would, through files in `folder`. `fixtures` is where
/// support/make_fixtures.py wrote.
struct Case {
    std::string_view bytes;
    fs::path folder;
    fs::path fixtures;
};

using Target = void (*)(const Case&);

/// By name. The seeds of each are in the fixtures' folder seeds/NAME.
const std::map<std::string, Target>& targets();

/// False if the bytes were refused as they should be. Any other failure is thrown on.
bool accepts(Target target, const Case& given);

} // namespace bitpress::fuzz
