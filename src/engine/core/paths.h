#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace bitpress {

/// Absolute, with links resolved and no slash at the end. It need not exist.
std::filesystem::path resolved(const std::filesystem::path& path);

/// The first of `stem` + `ending`, `stem` + "-2" + `ending`, … that neither exists on the disk nor
/// is reserved.
std::filesystem::path
freePath(const std::filesystem::path& stem, const std::string& ending = "",
         const std::function<bool(const std::filesystem::path&)>& isReserved = {});

/// Throws an input error if writing `file` would replace one of `inputs`, or a file inside one.
void requireNotAnInput(const std::filesystem::path& file,
                       const std::vector<std::filesystem::path>& inputs);

} // namespace bitpress
