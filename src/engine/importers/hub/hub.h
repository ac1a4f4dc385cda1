#pragma once

#include "engine/checkpoint/importer.h"

namespace bitpress {

const Importer* hubImporter();

} // namespace bitpress
