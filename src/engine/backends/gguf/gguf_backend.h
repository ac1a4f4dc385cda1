#pragma once

#include "engine/plan/backend.h"

namespace bitpress {

const Backend* ggufBackend();

} // namespace bitpress
