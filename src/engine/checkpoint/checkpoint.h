#pragma once

#include "engine/checkpoint/capture.h"
#include "engine/formats/model_card.h"
#include "engine/graph/model.h"

namespace bitpress {

/// A tokenizer's files, as `save_pretrained` writes them.
struct TokenizerFiles {
    /// Empty if the model has none.
    fs::path folder;
    bool trustCode = false;

    /// The folder "tokenizer" beside a model file, or else the files themselves there.
    static TokenizerFiles beside(const fs::path& modelFile, bool trustCode);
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
    TokenizerFiles tokenizer;
    /// What opening it gave cause to say.
    std::vector<Notice> notices;

    /// Throws if the file was rewritten since it was opened; its weights would no longer be ours.
    void requireUnchanged() const;
};

/// The card in NAME.card.json beside a model file NAME.pt2 or NAME.onnx, if there is one.
std::optional<ModelCard> cardBeside(const fs::path& modelFile);

/// A card beside a .pt2 file replaces the one inside it.
Checkpoint openCheckpoint(const Source& source, const OpenOptions& options, const Job& job = {});

} // namespace bitpress
