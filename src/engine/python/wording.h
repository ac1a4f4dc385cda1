#pragma once

// The bridge sends kinds and arguments; the sentences are here, where they can be translated.

#include "engine/core/error.h"
#include "engine/core/job.h"
#include "engine/core/json.h"

namespace bitpress {

Message chooseAnotherPython();

/// From {"kind", "cause", "detail"}.
Error errorFromPython(const Json& failure, const std::filesystem::path& python);

/// From [kind, argument].
Notice noticeFromPython(const Json& notice);

} // namespace bitpress
