#include "engine/recipe/layout.h"

#include "engine/checkpoint/checkpoint.h"
#include "engine/checkpoint/sidecar_files.h"
#include "engine/formats/containment.h"
#include "engine/recipe/presets.h"

namespace bitpress {

void Layout::copySidecars(const Checkpoint& checkpoint, bool takesText,
                          const fs::path& bundle) const
{
    const SidecarFiles& sidecars = checkpoint.sidecars;
    if (checkpoint.card.generation) { // Optimum looks for all of them beside the model
        const fs::path files = sidecars.tokenizer.empty()
                                   ? checkpoint.graphFile.parent_path() / "tokenizer"
                                   : sidecars.tokenizer;
        copyConfigurations(files, bundle);
        for (const fs::path& folder : {bundle, bundle / "tokenizer"}) {
            if (!sidecars.tokenizer.empty()) {
                copyTokenizer(files, folder);
                copyConfigurations(files, folder);
            }
        }
    } else if (takesText && !sidecars.tokenizer.empty()) {
        copyTokenizer(sidecars.tokenizer, bundle / "tokenizer");
    }
    // Settings that a runtime looks for under the model's own name, as Piper does for a voice.
    if (const fs::path name = checkpoint.graphFile.filename().string() + ".json";
        checkpoint.isOnnx() && fs::exists(checkpoint.graphFile.parent_path() / name)) {
        copySettings(memberOf(checkpoint.graphFile.parent_path(), name),
                     bundle / "model.onnx.json");
    }
    if (sidecars.integration != nullptr) {
        sidecars.integration->copySidecars(sidecars.run, bundle);
    }
}

std::vector<Preset> Layout::presets() const
{
    return {};
}

const Layout* standardLayout()
{
    static const Layout instance({"standard"});
    return &instance;
}

} // namespace bitpress
