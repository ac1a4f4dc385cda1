#pragma once

#include "engine/checkpoint/capture.h"

namespace bitpress {

const Importer* factoryImporter();

CaptureRequest factoryRequest(const Factory& factory, const OpenOptions& options);

} // namespace bitpress
