#include "engine/runtime/peak_memory.h"

#include "engine/core/helpers.h"
#include "engine/core/scratch_folder.h"
#include "engine/formats/numpy.h"
#include "engine/runtime/compute.h"

namespace bitpress {

int64_t measurePeakMemory(const fs::path& file, const std::vector<Tensor>& inputs, const Job& job)
{
    const ScratchFolder scratch;
    const fs::path exchange = scratch.path() / "inputs.npz";
    std::map<std::string, Tensor> arrays;
    for (const Tensor& input : inputs) {
        arrays.emplace(std::to_string(arrays.size()), input);
    }
    writeNpz(exchange, arrays, ZipUse::Temporary);
    return std::stoll(runHelper("memory-meter",
                                {file.string(), exchange.string(), std::to_string(threadCount())},
                                msg("The peak memory could not be measured"), job));
}

} // namespace bitpress
