// $BITPRESS_FUZZ_TARGET names one of targets.h. An exception that gets here ends the run.

#include "engine/core/scratch_folder.h"
#include "engine/runtime/compute.h"
#include "fuzz/json_mutator.h"
#include "fuzz/targets.h"

#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

/// ONNX Runtime's processor detection leaks 32 bytes, once, and libsndfile 6 kB for an Ogg file
/// that it refuses.
extern "C" const char* __lsan_default_suppressions() // NOLINT(bugprone-reserved-identifier)
{
    return "leak:cpuinfo_x86_linux_init\nleak:vorbis_info_init\n";
}

extern "C" int LLVMFuzzerInitialize(int*, char***)
{
    bitpress::configureCompute(1);
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed)
{
    std::mt19937 random(seed);
    char* text = reinterpret_cast<char*>(data);
    const std::optional<std::string> mutated =
        seed % 4 != 0 ? bitpress::fuzz::mutatedJson({text, size}, random) : std::nullopt;
    return mutated && mutated->size() <= room ? mutated->copy(text, room)
                                              : LLVMFuzzerMutate(data, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace bitpress;
    static const fuzz::Target target = fuzz::targets().at(std::getenv("BITPRESS_FUZZ_TARGET"));
    static const ScratchFolder scratch;
    fuzz::accepts(target, {{reinterpret_cast<const char*>(data), size},
                           scratch.path(),
                           std::getenv("BITPRESS_FIXTURES")});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
