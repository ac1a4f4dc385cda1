#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/formats/model_card.h"
#include "engine/graph/model.h"

namespace bitpress {

/// The files beside a model that its samples are prepared with.
struct SidecarFiles {
    /// The folder "tokenizer", or else the model's own, as `save_pretrained` writes it; or empty.
    fs::path tokenizer;
    /// The folder with a framework's own files, such as a policy's normalizer, and whose they are;
    /// or empty and null.
    fs::path run;
    const Integration* integration = nullptr;
    bool trustCode = false;

    static SidecarFiles beside(const fs::path& modelFile, bool trustCode);
};

/// A model as it was stored or captured.
struct Checkpoint {
    Source source;
    OpenOptions options;
    /// The .pt2 file that the weights are mapped from.
    fs::path graphFile;
    FileStamp stamp;

    Model model;
    ModelCard card;
    SidecarFiles sidecars;
    /// What opening it gave cause to say.
    std::vector<Notice> notices;
    /// See `Capture::temporary`.
    std::shared_ptr<const ScratchFolder> temporaryExport;

    /// Throws if the file was rewritten since it was opened; its weights would no longer be ours.
    void requireUnchanged() const;
};

/// NAME.card.json beside a model file NAME.pt2 or NAME.onnx, and the card in it if there is one.
fs::path cardFileOf(const fs::path& modelFile);
std::optional<ModelCard> cardBeside(const fs::path& modelFile);

/// A card beside a .pt2 file replaces the one inside it.
Checkpoint openCheckpoint(const Source& source, const OpenOptions& options, const Job& job = {});

} // namespace bitpress
