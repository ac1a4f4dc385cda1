#include "engine/export/text_classifier.h"

#include "engine/core/error.h"
#include "engine/core/installation.h"
#include "engine/graph/signature.h"

#include <algorithm>

namespace bitpress::textforge {
namespace {

/// A single text has the type 0 throughout.
void fixTokenTypes(Model& model, size_t position)
{
    const std::string types = model.inputNames.at(position);
    const std::string ids = model.inputNames.at(0);
    const auto drop = [position](auto& list) {
        list.erase(list.begin() + static_cast<ptrdiff_t>(position));
    };
    Nesting& keywords = model.inputNesting.children.at(1);
    drop(model.graph.inputs);
    drop(model.inputNames);
    drop(keywords.keys);
    drop(keywords.children);
    std::erase(model.argumentNames, types);
    std::erase_if(model.guards, [&](const SizeFormula& guard) {
        return std::ranges::count(guard.sizes(), types, &SizeFormula::Size::input) > 0;
    });
    model.graph.nodes.insert(model.graph.nodes.begin(), {types,
                                                         "aten.zeros_like.default",
                                                         {{"self", Argument::tensor(ids)}},
                                                         {Argument::tensor(types)}});
}

} // namespace

Model withServedPorts(const Checkpoint& checkpoint, const Job& job)
{
    const bool isClassifier = checkpoint.source.kind == CheckpointKind::HuggingFaceFolder &&
                              checkpoint.options.architecture.empty() && checkpoint.card.text &&
                              checkpoint.card.task == TaskKind::Classification;
    if (!isClassifier || checkpoint.companions.tokenizer.empty()) {
        throw inputError(msg("%1 is not a Hugging Face text classifier with its tokenizer.")
                             .with(checkpoint.source.text),
                         msg("Give such a folder, or choose the preset \"dynamic\"."));
    }
    Model model = checkpoint.model;
    if (const std::optional<size_t> types = signatureOf(model).inputNamed("token_type_ids")) {
        job.note(msg("The files take no token_type_ids, so they are for single texts, not pairs."));
        fixTokenTypes(model, *types);
    }
    model.graph.outputs.resize(1);
    model.outputNesting = {.type = "builtins.dict", .keys = {"output"}, .children = {{}}};
    return model;
}

void requireRoomInPlace(const Checkpoint& checkpoint, bool overwrite)
{
    const fs::path& folder = checkpoint.source.location;
    if (isWithin(folder, hubCacheFolder())) {
        throw inputError(msg("%1 is in the hub's cache, which is not for adding files to.")
                             .with(checkpoint.source.text),
                         msg("Give an output folder instead."));
    }
    for (const char* name : {floatFile, quantizedFile}) {
        if (!overwrite && fs::exists(folder / name)) {
            throw inputError(msg("%1 exists already.").with(folder / name),
                             msg("Ask for it to be replaced (--overwrite)."));
        }
    }
}

} // namespace bitpress::textforge
