#include "engine/integrations/textforge/text_classifier_layout.h"

#include "engine/backends/onnx/onnx_backend.h"
#include "engine/checkpoint/checkpoint.h"
#include "engine/checkpoint/sidecar_files.h"
#include "engine/core/error.h"
#include "engine/graph/signature.h"
#include "engine/recipe/presets.h"
#include "engine/tasks/classification/classification.h"

#include <algorithm>

namespace bitpress {
namespace {

/// Replaces the token_type_ids input at `position` by zeros, which is right for single texts.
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

class TextClassifierLayout : public Layout {
public:
    TextClassifierLayout()
        : Layout({"text_classifier", "model.onnx", "batch_size", "max_seq_len", true})
    {
    }

    const Backend* requiredBackend() const override { return onnxBackend(); }
    std::string modelFile(const std::string& /*ending*/) const override
    {
        return "model_quantized.onnx";
    }

    /// Keeps only the inputs input_ids and attention_mask, and names the logits "output".
    bool adaptPorts(Model& model, const Checkpoint& checkpoint, const Job& job) const override
    {
        const bool isClassifier = checkpoint.source.kind == CheckpointKind::HuggingFaceFolder &&
                                  !isAdapter(checkpoint.source.location) &&
                                  checkpoint.options.architecture.empty() && checkpoint.card.text &&
                                  checkpoint.card.task == classificationTask();
        if (!isClassifier || checkpoint.sidecars.tokenizer.empty()) {
            throw inputError(msg("%1 is not a Hugging Face text classifier with its tokenizer.")
                                 .with(checkpoint.source.text),
                             msg("Give such a folder, or choose the preset \"dynamic\"."));
        }
        if (const std::optional<size_t> types = signatureOf(model).inputNamed("token_type_ids")) {
            job.note(
                msg("The files take no token_type_ids, so they are for single texts, not pairs."));
            fixTokenTypes(model, *types);
        }
        model.graph.outputs.resize(1);
        model.outputNesting = {.type = "builtins.dict", .keys = {"output"}, .children = {{}}};
        return true;
    }

    void copySidecars(const Checkpoint& checkpoint, bool /*takesText*/,
                      const fs::path& bundle) const override
    {
        copySettings(checkpoint.source.location / "config.json", bundle / "config.json");
        copyTokenizer(checkpoint.sidecars.tokenizer, bundle);
    }

    std::vector<Preset> presets() const override
    {
        Recipe recipe{.layout = this, .maxDrop = tunedMaxDrop, .tune = true};
        recipe.targets.front().scheme = Scheme::Int8Dynamic;
        recipe.onnx.opset = 14;
        return {
            {"onnx-text-classifier", msg("Text classifier for textforge"),
             msg("A float and a dynamic int8 ONNX file, with the model's config and tokenizer."),
             recipe}};
    }
};

} // namespace

const Layout* textClassifierLayout()
{
    static const TextClassifierLayout instance;
    return &instance;
}

} // namespace bitpress
