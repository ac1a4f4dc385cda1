#include "engine/recipe/presets.h"

namespace bitpress {
namespace {

constexpr double budgetOfInt4 = 3;

Recipe goal(Scheme scheme, const Repairs& repairs = quickRepairs())
{
    Recipe recipe{.repairs = repairs, .tune = true};
    recipe.targets.front().scheme = scheme;
    recipe.maxDrop = weightFormOf(scheme) == WeightForm::Int4 ? budgetOfInt4 : tunedMaxDrop;
    return recipe;
}

Recipe order(Scheme scheme)
{
    Recipe recipe = goal(scheme);
    recipe.tune = false;
    return recipe;
}

Recipe withFullRange(Recipe recipe)
{
    recipe.reduceRange = false;
    return recipe;
}

std::vector<Preset> allPresets()
{
    std::vector<Preset> all{
        {"default", msg("Fast and small"),
         msg("A quarter of the size, and as fast as the budget allows. Give samples for speed."),
         goal(Scheme::Int8Static), true},
        {"thorough", msg("Fast and small, thorough"),
         msg("Learns from the float model, so that more layers stay fast. Takes the time budget. "
             "Needs samples."),
         goal(Scheme::Int8Static, thoroughRepairs()), true},
        {"static", msg("Static int8 on every layer"),
         msg("Raises no layer, so it fails on a model that static int8 does not suit. Needs "
             "samples."),
         order(Scheme::Int8Static)},
        {"full-range", msg("Static int8, full range (needs VNNI)"),
         msg("A little more accurate, but wrong on x86 processors without VNNI."),
         withFullRange(goal(Scheme::Int8Static))},
        {"dynamic", msg("Dynamic int8: transformers"),
         msg("A quarter of the size, with fast linear layers. Needs no samples."),
         goal(Scheme::Int8Dynamic)},
        {"weights", msg("Small, with the least loss"),
         msg("A quarter of the size, and no faster. Needs no samples."),
         goal(Scheme::Int8WeightOnly), true},
        {"smallest", msg("Smallest"),
         msg("Down to a sixth of the size, at some cost in accuracy. Needs samples."),
         goal(Scheme::Int8DynamicInt4Weight), true},
        {"smallest-thorough", msg("Smallest, thorough"),
         msg("As small, and learns from the float model. Takes the time budget. Needs samples."),
         goal(Scheme::Int8DynamicInt4Weight, thoroughRepairs()), true},
        {"half", msg("float16 weights"),
         msg("Half the size, as good as float, and no faster. Needs no samples."),
         goal(Scheme::Float16)},
        {"float", msg("Float: a baseline"),
         msg("Compresses nothing. To compare the others with, on the same runtime."),
         order(Scheme::None)},
    };
    for (const auto& [name, layout] : layouts()) {
        std::ranges::copy(layout->presets(), std::back_inserter(all));
    }
    return all;
}

} // namespace

const std::vector<Preset>& presets()
{
    static const std::vector<Preset> all = allPresets();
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
