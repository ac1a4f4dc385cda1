#pragma once

#include "engine/checkpoint/source.h"
#include "engine/core/scratch_folder.h"
#include "engine/formats/model_card.h"
#include "engine/graph/model.h"

namespace bitpress {

/// Options for opening a source that is not a complete model by itself.
struct OpenOptions {
    /// For bare weights: a torchvision or timm name, or "file.py:function".
    std::string architecture;
    /// Selects one of a file's sets of weights; see `chooseWeightSet`.
    std::string weights;
    /// Leaves out stored weights that the architecture has no place for.
    bool allowUnexpected = false;
    /// Allows running code that the checkpoint names.
    bool trustCode = false;

    bool operator==(const OpenOptions&) const = default;
};

struct Capture {
    /// A .pt2 with its model card, unless `model` is set. Any tokenizer lies beside it.
    fs::path file;
    /// Owns the folder of an uncached capture, which is deleted with the last reference.
    std::shared_ptr<const ScratchFolder> temporary;
    /// What an importer has read from a file of another format itself.
    std::optional<Model> model;
    ModelCard card;
};

struct ImporterInfo {
    std::string name;
};

/// Turns one kind of source into a `torch.export` graph.
class Importer : public NamedKind<ImporterInfo> {
public:
    using NamedKind::NamedKind;

    virtual bool opens(const Source& source, const OpenOptions& options) const = 0;
    virtual Capture import(const Source& source, const OpenOptions& options,
                           const Job& job) const = 0;
};

/// All importers, in order; a source goes to the first whose `opens` accepts it.
Choices<const Importer*>& importers();

} // namespace bitpress
