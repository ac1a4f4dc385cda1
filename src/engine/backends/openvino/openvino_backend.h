#pragma once

#include "engine/plan/backend.h"

namespace bitpress {

const Backend* openVinoBackend();

} // namespace bitpress
