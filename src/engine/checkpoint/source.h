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

    /// Nullopt unless the text has the form "file.py:function". Throws an input error if the .py
    /// file does not exist or no function is named.
    static std::optional<Factory> parse(const std::string& text);
    std::string text() const { return file.string() + ":" + function; }
};

/// What the user asked to open, found on this machine.
struct Source {
    /// An absolute path, "file.py:function" or "hf:OWNER/NAME", which may go on with the path of an
    /// ONNX file, and end in "@REVISION".
    std::string text;
    /// A short name for titles and default file names.
    std::string name;
    fs::path location;
    /// Exactly one of these two is set.
    std::optional<CheckpointKind> kind;
    std::optional<Factory> factory;
    /// For a training run: its framework, and the checkpoint's file name if the user chose one.
    const Integration* integration = nullptr;
    std::string checkpointName;

    /// `location` if it is a file, else the weights in it. Throws an input error if there are none.
    fs::path weightsFile() const;
};

/// Resolves a path, a factory or an "hf:" name, downloading the last into the hub's cache. Throws
/// an input error if the path is missing, or is a folder with no model or several.
Source locateSource(const std::string& text, const Job& job = {});

} // namespace bitpress
