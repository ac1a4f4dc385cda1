#pragma once

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/formats/ggml_blocks.h"

#include <map>
#include <variant>

namespace bitpress {

/// A GGUF file of version 3, before it is written.
struct Gguf {
    using Value = std::variant<bool, uint32_t, float, std::string, std::vector<std::string>,
                               std::vector<int32_t>, std::vector<float>>;

    struct Entry {
        std::string name;
        /// In PyTorch's order.
        Shape shape;
        /// Null for plain floats, which are of `dtype`.
        const BlockType* blocks = nullptr;
        DType dtype = DType::Float32;
        /// Called as the file is written, so that one tensor is in memory at a time.
        std::function<Tensor()> bytes;

        int64_t byteSize() const;
    };

    std::map<std::string, Value> metadata;
    std::vector<Entry> tensors;

    int64_t byteSize() const;
    void write(const fs::path& path, const Job& job) const;
};

} // namespace bitpress
