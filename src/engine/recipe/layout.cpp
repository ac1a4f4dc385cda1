#include "engine/recipe/layout.h"

#include "engine/checkpoint/checkpoint.h"
#include "engine/checkpoint/sidecar_files.h"
#include "engine/recipe/presets.h"

namespace bitpress {

void Layout::copySidecars(const Checkpoint& checkpoint, bool takesText,
                          const fs::path& bundle) const
{
    const SidecarFiles& sidecars = checkpoint.sidecars;
    if (takesText && !sidecars.tokenizer.empty()) {
        copyTokenizer(sidecars.tokenizer, bundle / "tokenizer");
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
