#pragma once

#include "engine/checkpoint/importer.h"

namespace bitpress {

const Importer* weightsImporter();

} // namespace bitpress
