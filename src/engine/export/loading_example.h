#pragma once

#include "engine/data/dataset.h"
#include "engine/plan/backend.h"

namespace bitpress {

/// The text of a bundle's load_example.py. It joins four scripts from resources/loaders: the
/// backend's, one that prepares the model's kind of input, one that prints the task's answer, and
/// running.py.
std::string loadingExampleFor(const Backend& backend, const InputSpec& inputSpec);
/// The same for a file with a cache: a script that chats, translates or transcribes.
std::string generatingExampleFor(const Backend& backend);

} // namespace bitpress
