#pragma once

#include "engine/runtime/decoding.h"

#include <functional>
#include <mutex>

namespace bitpress {

/// The model whose own writing the others are fed, so that all are scored after the same tokens:
/// the float model, or the reference of a comparison. Any thread may use it.
class Teacher {
public:
    /// `open` gives a generating runner, and is called on first use.
    explicit Teacher(std::function<std::shared_ptr<Runner>()> open) : m_open(std::move(open)) {}

    /// `source` is an encoder's inputs, if the model has one; see `Decoding` for the rest.
    std::vector<Written> write(const std::vector<Tensor>& source,
                               const std::vector<TokenIds>& prompts,
                               const GenerationSettings& settings, const DecodingOptions& options,
                               const Job& job);

    /// What it has written for a sample, by that sample's `Dataset::contentKeyOf`.
    std::optional<Written> recall(size_t key);
    void remember(size_t key, const Written& written);

private:
    std::function<std::shared_ptr<Runner>()> m_open;
    std::mutex m_mutex;
    std::shared_ptr<Runner> m_runner;
    std::map<size_t, Written> m_written;
};

} // namespace bitpress
