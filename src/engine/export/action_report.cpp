#include "engine/export/action_report.h"

#include "engine/core/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <format>

namespace bitpress {
namespace {

const std::map<std::string, std::optional<ActionError> ActionQuality::*> demonstrationKeys{
    {"from_demonstration", &ActionQuality::fromDemonstration},
    {"float_from_demonstration", &ActionQuality::referenceFromDemonstration}};

Json errorJson(const ActionError& error)
{
    return {{"mean", error.mean},
            {"largest", error.largest()},
            {"by_dimension", error.byDimension},
            {"largest_by_dimension", error.largestByDimension},
            {"by_step", error.byStep}};
}

/// JSON holds null in place of NaN.
double numberOf(const Json& json)
{
    return json.is_null() ? NAN : json.get<double>();
}

ActionError readError(const Json& json)
{
    const auto list = [&](const char* key) {
        std::vector<double> values;
        std::ranges::transform(json.at(key), std::back_inserter(values), numberOf);
        return values;
    };
    return {numberOf(json.at("mean")), list("by_dimension"), list("largest_by_dimension"),
            list("by_step")};
}

void requireEvenLists(const ActionQuality& action)
{
    for (const std::optional<ActionError>& error :
         {std::optional(action.fromReference), action.fromDemonstration,
          action.referenceFromDemonstration}) {
        if (error && (error->byDimension.size() != action.dimensions.size() ||
                      error->largestByDimension.size() != action.dimensions.size() ||
                      error->byStep.size() != action.fromReference.byStep.size())) {
            throw std::out_of_range("the lists of the action " + action.name + " differ in length");
        }
    }
}

std::string tableOf(const ActionQuality& action, const std::string& heading,
                    const std::vector<std::string>& labels,
                    std::vector<double> ActionError::* series)
{
    const bool shown = action.fromDemonstration && action.referenceFromDemonstration;
    const auto row = [](const std::string& label, const std::vector<std::string>& cells) {
        std::string line = std::format("  {:<12}", label);
        for (const std::string& cell : cells) {
            line += std::format(" {:>22}", cell);
        }
        return line + "\n";
    };
    std::vector<std::string> titles{"from float", "from demonstration", "float's from it"};
    titles.resize(shown ? 3 : 1);
    std::string text = row(heading, titles);
    for (size_t i = 0; i < labels.size(); ++i) {
        std::vector<std::string> cells{formatSignificant((action.fromReference.*series).at(i))};
        if (shown) {
            cells.push_back(formatSignificant((*action.fromDemonstration.*series).at(i)));
            cells.push_back(formatSignificant((*action.referenceFromDemonstration.*series).at(i)));
        }
        text += row(labels[i], cells);
    }
    return text + "\n";
}

} // namespace

Json toJson(const std::vector<ActionQuality>& actions)
{
    Json list = Json::array();
    for (const ActionQuality& action : actions) {
        Json json{{"name", action.name},
                  {"dimensions", action.dimensions},
                  {"from_float", errorJson(action.fromReference)}};
        for (const auto& [key, member] : demonstrationKeys) {
            const std::optional<ActionError>& error = action.*member;
            json[key] = error ? errorJson(*error) : Json();
        }
        if (action.flipRate) {
            json["flip_rate"] = action.flipRate->value;
            json["flip_rate_interval"] = {action.flipRate->low, action.flipRate->high};
        }
        list.push_back(json);
    }
    return list;
}

std::vector<ActionQuality> actionsFromJson(const Json& json)
{
    std::vector<ActionQuality> actions;
    for (const Json& entry : json) {
        ActionQuality action{entry.at("name"), entry.at("dimensions"),
                             readError(entry.at("from_float"))};
        for (const auto& [key, member] : demonstrationKeys) {
            if (!entry.at(key).is_null()) {
                action.*member = readError(entry.at(key));
            }
        }
        requireEvenLists(action);
        if (entry.contains("flip_rate")) {
            const Json& interval = entry.at("flip_rate_interval");
            action.flipRate = {entry["flip_rate"], interval.at(0), interval.at(1)};
        }
        actions.push_back(std::move(action));
    }
    return actions;
}

std::vector<SummaryRow> summarize(const std::vector<ActionQuality>& actions, bool compared)
{
    std::vector<SummaryRow> rows;
    for (const ActionQuality& action : actions) {
        if (compared && action.flipRate) {
            rows.push_back(
                {msg("Gripper"), msg("%1: %2 of its commands flip")
                                     .with(action.name, formatPercent(action.flipRate->value))});
        } else if (compared) {
            rows.push_back(
                {msg("Action"), msg("%1: from float, mean %2, largest %3")
                                    .with(action.name, formatSignificant(action.fromReference.mean),
                                          formatSignificant(action.fromReference.largest()))});
        }
        // The first key's demonstration error is already shown as the task's main metric.
        if (action.fromDemonstration && action.referenceFromDemonstration &&
            &action != &actions.front()) {
            rows.push_back(
                {msg("Action"),
                 (compared ? msg("%1: from the demonstrations, %2 → %3")
                           : msg("%1: from the demonstrations, %2"))
                     .with(action.name, formatSignificant(action.referenceFromDemonstration->mean),
                           formatSignificant(action.fromDemonstration->mean))});
        }
    }
    if (!actions.empty()) {
        rows.push_back({msg("Caution"), closedLoopCaveat()});
    }
    return rows;
}

std::string actionTables(const std::vector<ActionQuality>& actions)
{
    std::string text;
    for (const ActionQuality& action : actions) {
        std::vector<std::string> steps(action.fromReference.byStep.size());
        for (size_t i = 0; i < steps.size(); ++i) {
            steps[i] = std::to_string(i + 1);
        }
        text += "Mean absolute error of " + action.name + "\n" +
                tableOf(action, "dimension", action.dimensions, &ActionError::byDimension) +
                tableOf(action, "step", steps, &ActionError::byStep);
    }
    return text;
}

Message closedLoopCaveat()
{
    return msg("Action error on recorded samples only stands in for closed-loop success. Try the "
               "policy on the robot or in simulation.");
}

} // namespace bitpress
