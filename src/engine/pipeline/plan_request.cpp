#include "engine/pipeline/plan_request.h"

#include "engine/recipe/presets.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace bitpress {
namespace {

std::optional<double> parseBudget(const std::string& text)
{
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isNumber = error == std::errc() && end == text.data() + text.size();
    return readBudget(isNumber ? Json(number) : Json(text), "--max-drop " + text);
}

} // namespace

Error consentToMetric(const std::string& metric)
{
    return {Error::Kind::NeedsConsent,
            msg("The recipe scores the model by running %1, with your rights.").with(metric),
            msg("If you trust that code, allow it%s, or name the metric yourself%s.")
                .pointingTo("trust-code")
                .pointingTo("metric")};
}

Recipe PlanRequest::ownRecipe() const
{
    const bool isInline = recipe.starts_with('{') && recipe.ends_with('}');
    Recipe own = recipe.empty() ? presetNamed(preset).recipe
                 : isInline     ? Recipe::fromJson(parseJson(recipe, "--recipe"), "--recipe")
                                : Recipe::load(recipe);
    DataSettings stated = own.data;
    stated.metric.clear();
    const std::string typed = correct(stated).metric;
    const std::string stored = std::exchange(own.data, correct(own.data)).metric;
    if (typed.empty() && !own.data.metric.empty() && !opening.trustCode) {
        throw consentToMetric(stored);
    }
    return own;
}

std::pair<std::shared_ptr<const SourceModel>, Plan> openWithPlan(const PlanRequest& request,
                                                                 const Job& job)
{
    // A Bitpress recipe is read before the model, so that its errors show before a long capture.
    const bool imports = integrationOfRecipe(request.recipe) != nullptr;
    LoadedRecipe loaded{imports ? Recipe() : request.ownRecipe()};
    const std::optional<double> budget =
        request.maxDrop.empty() ? std::nullopt : parseBudget(request.maxDrop);
    const std::shared_ptr<const SourceModel> sourceModel =
        openSourceModel(request.model, request.opening, job);
    if (imports) {
        loaded = sourceModel->loadRecipe(request.recipe, job);
        loaded.recipe.data = request.correct({});
    }
    if (!request.maxDrop.empty()) {
        loaded.recipe.maxDrop = budget;
    }
    if (request.timeBudget &&
        !(*request.timeBudget >= 0 && *request.timeBudget <= largestTimeBudget)) {
        throw inputError(msg("That is not a time budget."),
                         msg("Give the minutes that learning may take, from 0 to 10080%s.")
                             .pointingTo("time-budget"));
    }
    loaded.recipe.timeBudget = request.timeBudget.value_or(loaded.recipe.timeBudget);
    const Backend* stated = request.backend != nullptr ? request.backend : loaded.backend;
    const Backend* backend = stated != nullptr ? stated : sourceModel->usualBackend();
    return {sourceModel, sourceModel->plan(loaded.recipe, backend)};
}

} // namespace bitpress
