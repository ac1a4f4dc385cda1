#pragma once

#include "engine/core/job.h"
#include "engine/core/tensor.h"
#include "engine/formats/zip.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bitpress {

/// A view of the array in a .npy file's bytes. `name` is for error messages.
/// Unsigned types that PyTorch lacks are widened, and big-endian data is turned round.
Tensor parseNpy(const Storage& bytes, const std::string& name);

/// An .npz file. Arrays are only read when asked for, so that one of strings does no harm.
class NpzFile {
public:
    explicit NpzFile(const std::filesystem::path& path);

    const std::vector<std::string>& names() const { return m_names; }
    Tensor read(const std::string& name, const Job& job = {}) const;

private:
    std::filesystem::path m_path;
    ZipArchive m_archive;
    std::vector<std::string> m_names;
};

/// bfloat16, which NumPy lacks, is written as float32.
void writeNpz(const std::filesystem::path& path, const std::map<std::string, Tensor>& arrays,
              ZipUse use = ZipUse::Kept);

} // namespace bitpress
