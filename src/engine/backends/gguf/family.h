#pragma once

#include "engine/core/json.h"
#include "engine/formats/gguf.h"

namespace bitpress {

/// A model's architecture as llama.cpp knows it, from its config.json.
class GgufFamily {
public:
    /// Throws an input error that names the architecture or the setting that llama.cpp lacks.
    explicit GgufFamily(const fs::path& sidecarFolder);
    ~GgufFamily();

    /// "blk.3.attn_q" for "model.layers.3.self_attn.q_proj"; empty if the file has no such tensor.
    std::string tensorNameOf(const std::string& modulePath) const;
    /// For a tensor whose rows llama.cpp wants in pairs that rotate together, the rows of a head;
    /// else 0.
    int64_t interleavedRowsOf(const std::string& tensorName) const;
    /// Adds the hyperparameters to a file that has its weights.
    void describe(Gguf& file) const;

    const Json& configuration() const { return *m_configuration; }

private:
    template <typename T>
    T setting(const char* key, const T& otherwise) const;
    void requireSetting(const char* key, const Json& usual) const;
    Json rotation() const;
    int64_t headSize() const;
    void describeRotation(Gguf& file) const;

    std::unique_ptr<Json> m_configuration;
    /// llama.cpp's name for it.
    std::string m_name;
};

} // namespace bitpress
