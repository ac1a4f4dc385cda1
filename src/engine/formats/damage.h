#pragma once

// Errors shared by all readers, for damaged, truncated and placeholder files.

#include "engine/core/error.h"

#include <filesystem>
#include <string_view>

namespace bitpress {

/// `reason` completes "FILE is damaged: …".
Error damaged(const std::filesystem::path& path, const Message& reason, std::string detail = {});

/// The error for a truncated file.
Error cutOff(const std::filesystem::path& path);

/// Throws if the content is a placeholder for the real file: empty, a Git LFS pointer or HTML.
void rejectPlaceholderFile(const std::filesystem::path& path, std::string_view content);

} // namespace bitpress
