#include "engine/recipe/schemes.h"

#include "engine/formats/ggml_blocks.h"

#include <map>

namespace bitpress {
namespace {

struct SchemeFacts {
    const char* name;
    Message title;
    WeightForm weights;
    Activations activations;
    Scheme above;
    const BlockType* blocks = nullptr;
};

SchemeFacts inBlocks(const char* name, const char* type, Scheme above)
{
    return {name,  Message::verbatim(type), WeightForm::Blocks, Activations::Dynamic,
            above, &BlockType::named(type)};
}

/// In the order of Scheme.
const std::vector<SchemeFacts>& schemeFacts()
{
    static const std::vector<SchemeFacts> all{
        {"int8_static", msg("int8 static"), WeightForm::Int8, Activations::Static,
         Scheme::Int8Dynamic},
        {"int8_dynamic", msg("int8 dynamic"), WeightForm::Int8, Activations::Dynamic,
         Scheme::Int8WeightOnly},
        {"int8_weight_only", msg("int8 weights"), WeightForm::Int8, Activations::Float,
         Scheme::None},
        {"int4_weight_only", msg("int4 weights"), WeightForm::Int4, Activations::Float,
         Scheme::Int8WeightOnly},
        {"int8_dynamic_int4_weight", msg("int4, dynamic"), WeightForm::Int4, Activations::Dynamic,
         Scheme::Int8Dynamic},
        {"float16", msg("float16"), WeightForm::Float16, Activations::Float, Scheme::None},
        {"none", msg("float"), WeightForm::Float32, Activations::Float, Scheme::None},
        inBlocks("iq4_xs", "IQ4_XS", Scheme::Q5K),
        inBlocks("q4_0", "Q4_0", Scheme::Q50),
        inBlocks("iq4_nl", "IQ4_NL", Scheme::Q50),
        inBlocks("q4_k", "Q4_K", Scheme::Q5K),
        inBlocks("q5_0", "Q5_0", Scheme::Q80),
        inBlocks("q5_k", "Q5_K", Scheme::Q6K),
        inBlocks("q6_k", "Q6_K", Scheme::Q80),
        inBlocks("q8_0", "Q8_0", Scheme::Float16),
    };
    return all;
}

} // namespace

const Choices<Scheme>& schemes()
{
    static const Choices<Scheme> all = [] {
        Choices<Scheme> choices;
        for (const SchemeFacts& facts : schemeFacts()) {
            choices.emplace_back(facts.name, static_cast<Scheme>(choices.size()));
        }
        return choices;
    }();
    return all;
}

Message describe(Scheme scheme)
{
    return schemeFacts().at(static_cast<size_t>(scheme)).title;
}

WeightForm weightFormOf(Scheme scheme)
{
    return schemeFacts().at(static_cast<size_t>(scheme)).weights;
}

Activations activationsOf(Scheme scheme)
{
    return schemeFacts().at(static_cast<size_t>(scheme)).activations;
}

Scheme schemeAbove(Scheme scheme)
{
    return schemeFacts().at(static_cast<size_t>(scheme)).above;
}

bool isLowBit(Scheme scheme)
{
    return weightFormOf(scheme) == WeightForm::Int4 ||
           (blockTypeOf(scheme) != nullptr && scheme != Scheme::Q80);
}

const BlockType* blockTypeOf(Scheme scheme)
{
    return schemeFacts().at(static_cast<size_t>(scheme)).blocks;
}

Scheme withBlocks(Scheme scheme)
{
    if (weightFormOf(scheme) == WeightForm::Int8) {
        return Scheme::Q80;
    }
    return weightFormOf(scheme) == WeightForm::Int4 ? Scheme::Iq4Xs : scheme;
}

Scheme withoutBlocks(Scheme scheme)
{
    if (blockTypeOf(scheme) == nullptr) {
        return scheme;
    }
    return blockTypeOf(scheme)->bitsPerWeight() < 5 ? Scheme::Int8DynamicInt4Weight
                                                    : Scheme::Int8Dynamic;
}

Scheme withShortBlocks(Scheme scheme)
{
    static const std::map<Scheme, Scheme> shorter{{Scheme::Iq4Xs, Scheme::Iq4Nl},
                                                  {Scheme::Q4K, Scheme::Iq4Nl},
                                                  {Scheme::Q5K, Scheme::Q50},
                                                  {Scheme::Q6K, Scheme::Q80}};
    return shorter.contains(scheme) ? shorter.at(scheme) : scheme;
}

} // namespace bitpress
