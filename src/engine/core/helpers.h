#pragma once

#include "engine/core/job.h"

#include <string>
#include <vector>

namespace bitpress {

/// Runs one of the programs of src/helpers, and returns the one line that it answers. Throws a work
/// error with `failure` as its cause if the program is missing or gives no answer.
std::string runHelper(const std::string& name, std::vector<std::string> arguments,
                      const Message& failure, const Job& job);

} // namespace bitpress
