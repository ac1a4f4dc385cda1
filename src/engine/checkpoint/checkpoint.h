#pragma once

#include "engine/core/files.h"
#include "engine/core/job.h"
#include "engine/formats/model_card.h"
#include "engine/graph/model.h"

#include <string>

namespace bitpress {

/// A model as it was stored or captured.
struct Checkpoint {
    /// An absolute path or "hf:OWNER/NAME".
    std::string source;
    /// Short, for titles and default file names.
    std::string name;
    /// The file or folder on this machine.
    fs::path location;
    /// The .pt2 file that the weights are mapped from.
    fs::path graphFile;
    FileStamp stamp;

    Model model;
    ModelCard card;

    /// Throws if the file was rewritten since it was opened; its weights would no longer be ours.
    void requireUnchanged() const;
};

/// `source` is a .pt2 file, a timm or Hugging Face folder, or "hf:OWNER/NAME".
/// A file NAME.card.json beside NAME.pt2 replaces the card inside it.
Checkpoint openCheckpoint(const std::string& source, const Job& job = {});

} // namespace bitpress
