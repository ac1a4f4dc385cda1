#pragma once

// The bridge sends kinds and arguments; the sentences are here, where they can be translated.

#include "engine/core/error.h"
#include "engine/core/job.h"
#include "engine/core/json.h"

namespace bitpress {

Message chooseAnotherPython();

/// Converts the bridge's {"kind", "cause", "detail"} object to an Error.
Error errorFromPython(const Json& failure, const std::filesystem::path& python);

/// Converts the bridge's [kind, argument] pair to a Notice.
Notice noticeFromPython(const Json& notice);

} // namespace bitpress
