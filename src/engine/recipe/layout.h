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
    /// The value of a recipe's "layout".
    std::string name;
    /// The float model's file, if the bundle keeps one.
    std::string floatFile;
    /// Names for the file's dynamic axes; if empty, the exporter chooses them.
    std::string batchAxis;
    std::string lengthAxis;
    /// Whether the model files can be added to the source's own folder, instead of to a bundle.
    bool addsInPlace = false;
};

/// Which files a bundle has, and what they and the model's inputs and outputs are called. This base
/// class is the standard layout.
class Layout : public NamedKind<LayoutInfo> {
public:
    using NamedKind::NamedKind;

    /// The backend that the layout needs; null if any will do.
    virtual const Backend* requiredBackend() const { return nullptr; }
    virtual std::string modelFile(const std::string& ending) const { return "model." + ending; }
    /// Gives the checkpoint's model the inputs and outputs that the layout's consumer expects, and
    /// says whether that changed it. Throws an input error if the layout is not for this model.
    virtual bool adaptPorts(Model&, const Checkpoint&, const Job&) const { return false; }
    /// Copies from the source the sidecar files that the layout's consumer needs.
    virtual void copySidecars(const Checkpoint& checkpoint, bool takesText,
                              const fs::path& bundle) const;
    virtual std::vector<Preset> presets() const;
};

/// All layouts, the standard one first.
Choices<const Layout*>& layouts();
const Layout* standardLayout();

} // namespace bitpress
