#pragma once

#include "engine/core/error.h"
#include "engine/pipeline/compress.h"
#include "engine/pipeline/evaluate.h"
#include "engine/pipeline/generate.h"

#include <nlohmann/json.hpp>

#include <string>

namespace bitpress {
struct OptionalRuntime;
}

namespace bitpress::cli {

/// The arguments of all commands; each reads its own.
struct Arguments {
    std::string model;
    std::vector<std::string> models;
    OpenOptions opening;
    std::string output;
    std::string recipe;
    std::string preset = "default";
    /// If empty, the recipe's format is used, or else the model's usual one.
    std::string format;
    std::string calibration;
    std::string evaluation;
    /// These override the recipe's "data" settings.
    std::string textColumn;
    std::string pairColumn;
    std::string labelColumn;
    std::vector<std::string> labels;
    std::string numbering;
    std::vector<std::string> columns;
    std::string encoding;
    std::string preprocessing;
    std::optional<int64_t> imageBits;
    std::string task;
    std::string images;
    std::string metric;
    std::string prefix;
    /// For `generate`.
    std::optional<std::string> prompt;
    std::string input;
    std::string system;
    bool raw = false;
    GenerationOptions generation;
    std::optional<int64_t> maxLength;
    std::optional<double> controlRate;
    std::string device;
    bool sendSamples = false;
    /// --max-drop for a search. An export reads it into `exportBudget`, which may be "none".
    std::optional<double> maxDrop;
    std::optional<double> timeBudget;
    bool prune = false;
    std::string exportBudget;
    std::optional<double> maxMegabytes;
    std::string minimize = "size";
    std::vector<std::string> reports;
    int64_t timedBatchSize = 1;
    int64_t worstSampleCount = 12;
    bool suggest = false;
    bool overwrite = false;
    bool inPlace = false;
    bool holdOut = false;
    bool keepSamples = false;
    bool noCompile = false;
    bool json = false;
};

/// A command's result, as text and as JSON.
struct Outcome {
    std::string text;
    nlohmann::json json;
    /// Set if there is a result to show although the command failed.
    std::optional<Error> failure;
};

/// The model, and the plan that the recipe or the preset makes for it.
std::pair<std::shared_ptr<const SourceModel>, Plan> openWithPlan(const Arguments& arguments,
                                                                 const Job& job);
ExportOptions exportOptionsOf(const Arguments& arguments);
Outcome describeBundle(const Report& report, const Plan& plan, const fs::path& folder,
                       const Message& title = msg("Bundle"));
EvaluationRequest evaluationRequestOf(const Arguments& arguments);

Outcome runInspect(const Arguments& arguments, const Job& job);
Outcome runCompress(const Arguments& arguments, const Job& job);
Outcome runEvaluate(const Arguments& arguments, const Job& job);
Outcome runCompare(const Arguments& arguments, const Job& job);
Outcome runSensitivity(const Arguments& arguments, const Job& job);
Outcome runSearch(const Arguments& arguments, const Job& job);
Outcome runCheckPython(const Arguments& arguments, const Job& job);
Outcome runInstall(const OptionalRuntime& runtime, const Arguments& arguments, const Job& job);
Outcome runGenerate(const Arguments& arguments, const Job& job);
Outcome runVerify(const Arguments& arguments, const Job& job);

} // namespace bitpress::cli
