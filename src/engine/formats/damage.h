#pragma once

// What every reader says about a file that is not what its name promises.

#include "engine/core/error.h"

#include <filesystem>
#include <string_view>

namespace bitpress {

/// `reason` completes "FILE is damaged: …".
Error damaged(const std::filesystem::path& path, const Message& reason, std::string detail = {});

/// For a file that starts well but ends too early.
Error cutOff(const std::filesystem::path& path);

/// Throws if the content only stands in for a file: nothing, a Git LFS pointer or a web page.
void refuseStandIn(const std::filesystem::path& path, std::string_view content);

} // namespace bitpress
