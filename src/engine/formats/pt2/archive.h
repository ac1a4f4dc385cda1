#pragma once

#include "engine/core/error.h"
#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <filesystem>
#include <map>
#include <string>

namespace bitpress {

/// A file from torch.export.save. Reading parses guards into formulas, and drops sample inputs
/// (which Python would unpickle) and stack traces (which reveal the author's paths).
struct Pt2Archive {
    Model model;
    /// The `extra_files` of torch.export.save.
    std::map<std::string, std::string> extraFiles;
    /// A second program, named "encoder", which shares the file's weights.
    std::optional<Model> encoder;
};

/// The weights are memory-mapped, not copied.
Pt2Archive readPt2(const std::filesystem::path& path, const Job& job = {});

/// Reads only the archive's index.
int64_t countPt2Parameters(const std::filesystem::path& path, const Job& job = {});

/// Whether any weight is pickled, as torchao's tensor subclasses are. `readPt2` rejects those.
bool holdsPickledWeights(const std::filesystem::path& path);

/// The error for a TorchScript file, which says how to export the model again.
Error refusalOfTorchScript(const std::filesystem::path& path);

/// Streams a weight at a time. The same archive always gives the same bytes.
void writePt2(const Pt2Archive& archive, const std::filesystem::path& path, const Job& job = {});

/// The size of the file that `writePt2` would write.
int64_t pt2Size(const Pt2Archive& archive, const Job& job = {});

/// The version of LibTorch in this build: "2.13.0".
std::string libtorchVersion();

} // namespace bitpress
