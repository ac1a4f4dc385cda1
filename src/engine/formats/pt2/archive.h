#pragma once

#include "engine/core/error.h"
#include "engine/core/job.h"
#include "engine/graph/model.h"

#include <filesystem>
#include <map>
#include <string>

namespace bitpress {

/// What torch.export.save writes. Sample inputs and stack traces are left behind on reading: Python
/// would unpickle the first, and the second tells of the author's machine. Guards become formulas.
struct Pt2Archive {
    Model model;
    /// The `extra_files` of torch.export.save.
    std::map<std::string, std::string> extraFiles;
};

/// Weights stay in the file, mapped.
Pt2Archive readPt2(const std::filesystem::path& path, const Job& job = {});

/// Reads only the archive's index.
int64_t countPt2Parameters(const std::filesystem::path& path, const Job& job = {});

/// As torchao's tensor types are. `readPt2` refuses such a file.
bool holdsPickledWeights(const std::filesystem::path& path);

/// Says how to export the model again.
Error refusalOfTorchScript(const std::filesystem::path& path);

/// Streams a weight at a time. The same archive always gives the same bytes.
void writePt2(const Pt2Archive& archive, const std::filesystem::path& path, const Job& job = {});

/// The size of the file that `writePt2` would write.
int64_t pt2Size(const Pt2Archive& archive, const Job& job = {});

/// The version of LibTorch in this build: "2.13.0".
std::string libtorchVersion();

} // namespace bitpress
