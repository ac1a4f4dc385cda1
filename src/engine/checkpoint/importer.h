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
    std::shared_ptr<const ScratchFolder> temporary;
};

struct ImporterInfo {
    std::string name;
};

/// Turns one kind of source into a `torch.export` file.
class Importer : public NamedKind<ImporterInfo> {
public:
    using NamedKind::NamedKind;

    virtual bool opens(const Source& source, const OpenOptions& options) const = 0;
    virtual Capture import(const Source& source, const OpenOptions& options,
                           const Job& job) const = 0;
};

/// The first that opens a source gets it.
Choices<const Importer*>& importers();

} // namespace bitpress
