#pragma once

#include "engine/core/choices.h"
#include "engine/core/files.h"
#include "engine/core/job.h"

namespace bitpress {

class Backend;
struct Checkpoint;
struct Model;
struct Preset;

struct LayoutInfo {
    /// As a recipe's "layout" has it.
    std::string name;
    /// The float model's file, if the bundle keeps one.
    std::string floatFile;
    /// What the file calls its free axes, if not by the inputs that they belong to.
    std::string batchAxis;
    std::string lengthAxis;
    /// Whether its model files can be added to the source's own folder, in place of a bundle.
    bool addsInPlace = false;
};

/// Which files a bundle has, and what they and the model's inputs and outputs are called. This base
/// class is the standard layout.
class Layout : public NamedKind<LayoutInfo> {
public:
    using NamedKind::NamedKind;

    /// Null if any will do.
    virtual const Backend* requiredBackend() const { return nullptr; }
    virtual std::string modelFile(const std::string& ending) const { return "model." + ending; }
    /// Gives the checkpoint's model the inputs and outputs that the layout's consumer expects, and
    /// says whether that changed it. Throws an input error if the layout is not for this model.
    virtual bool adaptPorts(Model&, const Checkpoint&, const Job&) const { return false; }
    /// Copies the files that its consumer needs from the source.
    virtual void copySidecars(const Checkpoint& checkpoint, bool takesText,
                              const fs::path& bundle) const;
    virtual std::vector<Preset> presets() const;
};

/// The first is the standard one.
Choices<const Layout*>& layouts();
const Layout* standardLayout();

} // namespace bitpress
