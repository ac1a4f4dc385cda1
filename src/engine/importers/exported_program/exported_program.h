#pragma once

#include "engine/checkpoint/importer.h"

namespace bitpress {

const Importer* exportedProgramImporter();

} // namespace bitpress
