#pragma once

#include "engine/export/measurements.h"
#include "engine/export/provenance.h"
#include "engine/plan/plan.h"

namespace bitpress {

/// What was done to one layer.
struct LayerOutcome {
    std::string modulePath;
    std::string op;
    Treatment treatment = Treatment::NotSelected;
    Scheme scheme = Scheme::None;
    Message reason;
    /// Describes the pruning; empty if the layer's target is not pruned.
    Message pruning;
    /// Simulated SQNR at the layer's output, in dB. Set only by an export with evaluation samples.
    std::optional<double> sqnr;
    /// Whether it has more precision than its target's scheme; `reason` says why.
    bool raised = false;
};

std::vector<LayerOutcome> outcomesOf(const Plan& plan);
/// The plan's raised layers, each with the scheme that it actually gets.
std::vector<RaisedLayer> raisedLayersOf(const Plan& plan);

/// A bundle's contents and measurements. Every figure comes from the written file.
struct Report {
    std::string source;
    const Backend* backend = defaultBackend();
    int64_t sizeBytes = 0;
    /// The size of the float model, written in the same format.
    int64_t floatSizeBytes = 0;
    /// The size of the weights as the hub has them, often in 16 bits; 0 for other sources.
    int64_t downloadSizeBytes = 0;
    int64_t calibrationSamples = 0;

    /// Unset if a loaded report has no "quality" entry.
    std::optional<Verdict> verdict;
    std::vector<RaisedLayer> raised;
    /// If the verdict is `Lost`, the layers that contribute most to the loss.
    std::vector<std::string> blamed;
    Verification verification;
    /// The file on a device. Its "simulated" figures are those of the file on this machine.
    std::optional<Verification> deviceVerification;
    std::optional<Evaluation> evaluation;
    std::optional<Latency> latency;
    Message whyNoLatency;
    std::optional<Delegation> delegation;
    /// With its version: "ONNX Runtime 1.12"; empty if the file does not say.
    std::string oldestRuntime;
    std::optional<Provenance> provenance;

    ModuleTree modules;
    std::vector<LayerOutcome> layers;
    std::vector<Notice> notices;

    /// A copy that is safe to share: without local paths, hosts, or the names and values of
    /// samples.
    Report redacted() const;

    /// Messages are stored in English.
    Json toJson() const;
    /// `where` names the JSON's source in error messages.
    static Report fromJson(const Json& json, const std::string& where);
    static Report load(const fs::path& file);
};

Json toJson(const ModuleTree& tree);
/// Adds "notes" and "warnings" to an object.
void addNotices(Json& json, const std::vector<Notice>& notices);

} // namespace bitpress
