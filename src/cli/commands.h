#pragma once

#include "engine/pipeline/evaluate.h"

#include <nlohmann/json.hpp>

#include <string>

namespace bitpress::cli {

/// The arguments of all commands; each reads its own.
struct Arguments {
    std::string model;
    std::vector<std::string> models;
    OpenOptions opening;
    std::string output;
    std::string recipe;
    std::string preset = "default";
    /// Empty for the recipe's, or else the model's usual one.
    std::string format;
    std::string calibration;
    std::string evaluation;
    /// These win over the recipe's "data".
    std::string textColumn;
    std::string pairColumn;
    std::string labelColumn;
    std::vector<std::string> labels;
    std::optional<int64_t> maxLength;
    std::optional<double> controlRate;
    bool suggest = false;
    bool overwrite = false;
    bool inPlace = false;
    bool holdOut = false;
    bool keepSamples = false;
    bool noCompile = false;
};

/// The same result for people and for scripts.
struct Outcome {
    std::string text;
    nlohmann::json json;
};

EvaluationRequest evaluationRequestOf(const Arguments& arguments);
nlohmann::json latencyJson(const std::optional<Latency>& latency, const Message& whyNone);

Outcome runInspect(const Arguments& arguments, const Job& job);
Outcome runCompress(const Arguments& arguments, const Job& job);
Outcome runEvaluate(const Arguments& arguments, const Job& job);
Outcome runCompare(const Arguments& arguments, const Job& job);
Outcome runCheckPython(const Arguments& arguments, const Job& job);
Outcome runInstallExecutorch(const Arguments& arguments, const Job& job);
Outcome runVerify(const Arguments& arguments, const Job& job);

} // namespace bitpress::cli
