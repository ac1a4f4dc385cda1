#pragma once

// Touching a mapped page that its file no longer has raises SIGBUS, as when a training run saves
// over a checkpoint that is open. In a guarded mapping it gives zeros instead, and is counted, so
// that every running job ends with an error at its next check.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>

namespace bitpress {

/// Until the result goes, which must be before the mapping does.
std::shared_ptr<void> guardMapping(void* address, size_t size, const std::filesystem::path& file);

uint64_t mappingFaults();
/// Throws an input error that names the file if there have been more than `before`.
void requireNoMappingFaultSince(uint64_t before);

} // namespace bitpress
