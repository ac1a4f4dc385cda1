#pragma once

#include "engine/checkpoint/integration.h"
#include "engine/checkpoint/kinds.h"
#include "engine/core/job.h"

#include <string>

namespace bitpress {

/// The user's function that returns a model and its example inputs: "file.py:function".
struct Factory {
    fs::path file;
    std::string function;

    /// Nothing unless the text has that form. Throws an input error for a .py file without a
    /// function, or one that does not exist.
    static std::optional<Factory> parse(const std::string& text);
    std::string text() const { return file.string() + ":" + function; }
};

/// What the user asked to open, found on this machine.
struct Source {
    /// An absolute path, "file.py:function" or "hf:OWNER/NAME".
    std::string text;
    /// Short, for titles and default file names.
    std::string name;
    fs::path location;
    /// Exactly one of these two is set.
    std::optional<CheckpointKind> kind;
    std::optional<Factory> factory;
    /// For a training run: whose it is, and which of its checkpoints, if one was named.
    const Integration* integration = nullptr;
    std::string checkpointName;

    /// The file itself, or the one in its folder. Throws an input error if there is none.
    fs::path weightsFile() const;
};

/// Downloads a hub name into the hub's own cache. Throws an input error, which says what it is
/// instead, for anything that is not a checkpoint.
Source locateSource(const std::string& text, const Job& job = {});

} // namespace bitpress
