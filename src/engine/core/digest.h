#pragma once

#include "engine/core/job.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace bitpress {

/// Both return the digest in lower-case hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);
std::string sha256OfFile(const std::filesystem::path& path, const Job& job = {});

} // namespace bitpress
