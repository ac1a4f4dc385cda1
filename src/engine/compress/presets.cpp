#include "engine/compress/presets.h"

namespace bitpress {
namespace {

Recipe everywhere(Scheme scheme)
{
    return {.targets = {{.scheme = scheme}}};
}

} // namespace

const std::vector<Preset>& presets()
{
    static const std::vector<Preset> all{
        {"default",
         msg("Static int8: fastest"),
         msg("A quarter of the size, and right on any processor. Needs samples."),
         {}},
        {"thorough",
         msg("Static int8, thorough"),
         msg("As small and fast, and more accurate. Takes minutes. Needs samples."),
         {.repairs = allRepairs()}},
        {"full-range",
         msg("Static int8, full range (needs VNNI)"),
         msg("A little more accurate, but wrong on x86 processors without VNNI."),
         {.reduceRange = false}},
        {"dynamic", msg("Dynamic int8: transformers"),
         msg("A quarter of the size, with fast linear layers. Needs no samples."),
         everywhere(Scheme::Int8Dynamic)},
        {"weights", msg("int8 weights: most accurate"),
         msg("A quarter of the size, and no faster. Needs no samples."),
         everywhere(Scheme::Int8WeightOnly)},
        {"smallest", msg("int4 weights: smallest"),
         msg("A sixth of the size, at some cost in accuracy. Needs no samples."),
         everywhere(Scheme::Int8DynamicInt4Weight)},
        {"smallest-thorough",
         msg("int4 weights, thorough"),
         msg("As small, and more accurate. Takes minutes. Needs samples."),
         {.targets = {{.scheme = Scheme::Int8DynamicInt4Weight}}, .repairs = allRepairs()}},
        {"half", msg("float16 weights"),
         msg("Half the size, as good as float, and no faster. Needs no samples."),
         everywhere(Scheme::Float16)},
        {"float", msg("Float: a baseline"),
         msg("Compresses nothing. To compare the others with, on the same runtime."),
         everywhere(Scheme::None)},
        {"onnx-text-classifier",
         msg("Text classifier for textforge"),
         msg("A float and a dynamic int8 ONNX file, with the model's config and tokenizer."),
         {.targets = {{.scheme = Scheme::Int8Dynamic}},
          .onnx = {.opset = 14},
          .layout = Layout::TextClassifier}},
    };
    return all;
}

const Preset& presetNamed(const std::string& name)
{
    std::vector<std::string> names;
    for (const Preset& preset : presets()) {
        names.push_back(preset.name);
    }
    return presets()[findChoice(names, name, Message::verbatim("--preset"))];
}

} // namespace bitpress
