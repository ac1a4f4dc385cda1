#include "engine/pipeline/plan_request.h"

#include "engine/compress/presets.h"

#include <nlohmann/json.hpp>

namespace bitpress {

Recipe PlanRequest::ownRecipe() const
{
    const bool isInline = recipe.starts_with('{') && recipe.ends_with('}');
    Recipe own = recipe.empty() ? presetNamed(preset).recipe
                 : isInline     ? Recipe::fromJson(parseJson(recipe, "--recipe"), "--recipe")
                                : Recipe::load(recipe);
    own.data = correct(own.data);
    return own;
}

std::pair<std::shared_ptr<const Subject>, Plan> openWithPlan(const PlanRequest& request,
                                                             const Job& job)
{
    // Ours is read first, so that a fault in it shows before a long capture.
    const bool imports = isVersatilRecipe(request.recipe);
    LoadedRecipe loaded{imports ? Recipe() : request.ownRecipe()};
    const std::shared_ptr<const Subject> subject = openSubject(request.model, request.opening, job);
    if (imports) {
        loaded = subject->loadRecipe(request.recipe, job);
        loaded.recipe.data = request.correct({});
    }
    const ArtifactFormat format =
        request.format.value_or(loaded.format.value_or(subject->usualFormat()));
    return {subject, subject->plan(loaded.recipe, format)};
}

} // namespace bitpress
