#pragma once

#include "engine/checkpoint/importer.h"
#include "engine/formats/model_card.h"
#include "engine/graph/model.h"

namespace bitpress {

/// The files beside a model that are needed to preprocess its samples.
struct SidecarFiles {
    /// The tokenizer's folder: "tokenizer" beside the model, or its repository's; empty if none.
    fs::path tokenizer;
    /// The folder with a framework's own files, such as a policy's normalizer, and that framework's
    /// integration; empty and null if there is none.
    fs::path run;
    const Integration* integration = nullptr;
    bool trustCode = false;

    static SidecarFiles beside(const fs::path& modelFile, bool trustCode);
};

/// A model as it was stored or captured.
struct Checkpoint {
    Source source;
    OpenOptions options;
    /// The .pt2 or ONNX file that the weights are mapped from.
    fs::path graphFile;
    FileStamp stamp;

    Model model;
    ModelCard card;
    SidecarFiles sidecars;
    /// The notes and warnings raised while opening it.
    std::vector<Notice> notices;
    /// See `Capture::temporary`.
    std::shared_ptr<const ScratchFolder> temporaryExport;

    bool isOnnx() const { return model.onnxHeader != nullptr; }
    /// Throws if the graph file was rewritten since opening, which invalidates the mapped weights.
    void requireUnchanged() const;
};

/// The path NAME.card.json beside NAME.pt2 or NAME.onnx, and the card in that file, if it exists.
fs::path cardFileOf(const fs::path& modelFile);
std::optional<ModelCard> cardBeside(const fs::path& modelFile);

/// A card beside the file replaces the one inside it, or the one that its importer made.
Checkpoint openCheckpoint(const Source& source, const OpenOptions& options, const Job& job = {});

} // namespace bitpress
