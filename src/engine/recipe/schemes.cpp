#include "engine/recipe/schemes.h"

namespace bitpress {
namespace {

struct SchemeFacts {
    const char* name;
    Message title;
    WeightForm weights;
    Activations activations;
    Scheme above;
};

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

} // namespace bitpress
