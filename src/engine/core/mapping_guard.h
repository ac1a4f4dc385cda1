#pragma once

// Reading a mapped page beyond the end of a truncated file raises SIGBUS, as when a training run
// overwrites an open checkpoint. A guarded mapping reads as zeros instead and counts the fault, so
// that every running job fails at its next `checkStop`.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>

namespace bitpress {

/// Guards the mapping while the returned handle lives. Release the handle before unmapping.
std::shared_ptr<void> guardMapping(void* address, size_t size, const std::filesystem::path& file);

uint64_t mappingFaults();
/// Throws an input error that names the file if `mappingFaults()` has risen above `before`.
void requireNoMappingFaultSince(uint64_t before);

} // namespace bitpress
