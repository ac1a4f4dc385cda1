#pragma once

#include "engine/core/job.h"

#include <string>
#include <vector>

namespace bitpress {

/// Runs a program from src/helpers and returns its one line of output. Throws a work error with
/// `failure` as its cause if the program is missing or prints nothing.
std::string runHelper(const std::string& name, std::vector<std::string> arguments,
                      const Message& failure, const Job& job);

} // namespace bitpress
