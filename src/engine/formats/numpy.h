#pragma once

#include "engine/core/job.h"
#include "engine/core/tensor.h"
#include "engine/formats/zip.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bitpress {

/// A view of the array in a .npy file's bytes. `name` is for error messages. uint16 and uint32 are
/// widened to int64, and big-endian data is byte-swapped.
Tensor parseNpy(const Storage& bytes, const std::string& name);

/// An .npz file. Arrays are read on demand, so an unused one of an unsupported type is no error.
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
              ZipUse use = ZipUse::Persistent);

} // namespace bitpress
