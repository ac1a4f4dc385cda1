#pragma once

#include "engine/checkpoint/source.h"
#include "engine/core/scratch_folder.h"

namespace bitpress {

/// How to make a model of a source that is not one by itself.
struct OpenOptions {
    /// For bare weights: a torchvision or timm name, or "file.py:function".
    std::string architecture;
    /// Which of a file's sets of weights; see `chooseWeightSet`.
    std::string weights;
    /// Leaves out stored weights that the architecture has no place for.
    bool allowUnexpected = false;
    /// Lets code run that the checkpoint itself names.
    bool trustCode = false;

    bool operator==(const OpenOptions&) const = default;
};

struct Capture {
    /// A .pt2 with its model card, and with any tokenizer beside it.
    fs::path file;
    /// Keeps a capture that is not cached on the disk.
    std::shared_ptr<const ScratchFolder> passing;
};

/// Python runs only if the cache has no capture of the same content, or if the user's own code
/// builds the model.
Capture capture(const Source& source, const OpenOptions& options, const Job& job);

} // namespace bitpress
