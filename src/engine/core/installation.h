#pragma once

#include <filesystem>
#include <string>

namespace bitpress {

std::string productVersion();

/// Holds the bridge and the example: ../share/bitpress from the running program, or from
/// libbitpress.
std::filesystem::path resourceFolder();
/// Holds the programs of src/helpers: ../libexec/bitpress from the running program.
std::filesystem::path helperFolder();
/// $BITPRESS_CACHE, or "bitpress" in the user's cache folder.
std::filesystem::path cacheFolder();
/// $BITPRESS_DATA, or "bitpress" in the user's data folder; for what is installed on request.
std::filesystem::path dataFolder();
/// The Hugging Face clients' cache, which may not exist.
std::filesystem::path hubCacheFolder();

/// Path of the Python interpreter that the installers bundle; it may not exist.
std::filesystem::path bundledPython();
/// $BITPRESS_PYTHON, or the bundled one, or the one that Bitpress was built with, or python3.
std::filesystem::path defaultPython();
/// Sets the interpreter for new bridges; an empty path restores the default. Thread-safe.
void choosePython(const std::filesystem::path& python);
std::filesystem::path chosenPython();

} // namespace bitpress
