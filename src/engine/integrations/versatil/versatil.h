#pragma once

#include "engine/checkpoint/integration.h"

namespace bitpress {

const Integration* versatil();

} // namespace bitpress
