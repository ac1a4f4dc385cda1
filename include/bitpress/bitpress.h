#pragma once

// Bitpress for other programs. It needs C++20, and none of the engine's libraries' headers.
// Later releases add members at the ends of these structs, so name them when you initialize.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

namespace bitpress::api {

/// All that the functions below throw. `what()` is the cause, followed by the remedy.
class Error : public std::runtime_error {
public:
    /// `NeedsConsent`: the model would run its own code, and `Model::trustCode` is not set.
    enum class Kind { BadInput, NeedsConsent, WorkFailed, Cancelled };

    Error(Kind kind, const std::string& text) : std::runtime_error(text), m_kind(kind) {}
    Kind kind() const { return m_kind; }

private:
    Kind m_kind;
};

struct Progress {
    /// "Calibrating: 64 of 128 samples, 4 s left"
    std::string text;
    std::int64_t done = 0;
    /// 0 if the stage has no known length.
    std::int64_t total = 0;
};

/// How a caller follows and stops the work. The functions run on the calling thread.
struct Monitor {
    std::stop_token stop{};
    std::function<void(const Progress&)> onProgress{};
    std::function<void(const std::string&)> onWarning{};
    std::function<void(const std::string&)> onNote{};
};

struct Model {
    /// A file, a folder, "hf:OWNER/NAME" or "file.py:function".
    std::string source{};
    /// For bare weights: a torchvision or timm name, or "file.py:function".
    std::string architecture{};
    /// Which of a checkpoint's sets of weights, such as "ema".
    std::string weights{};
    /// Lets the Python code run that a model's folder brings or names.
    bool trustCode = false;
};

/// Another machine, on which files are also verified and timed.
struct Device {
    /// "ssh://[USER@]HOST[:PORT]"; empty for none.
    std::string address{};
    bool mayGetSamples = false;
};

struct Request {
    Model model{};
    /// The bundle's folder.
    std::filesystem::path output{};
    std::filesystem::path calibration{};
    /// If given, accuracy and latency are measured.
    std::filesystem::path evaluation{};
    /// A preset's name, or else a recipe as a file or as JSON. With neither, "default".
    std::string preset{};
    std::string recipe{};
    /// As for --format, such as "onnx" or "gguf"; empty for the model's usual one.
    std::string format{};
    bool overwrite = false;
    /// The points of accuracy that may be lost, such as "0.5", or "none"; empty for the preset's or
    /// the recipe's.
    std::string maxDrop{};
    /// The minutes that learning may take; unset for the preset's or the recipe's.
    std::optional<double> timeBudget{};
    Device device{};
};

/// What a search is to find. Set one of the two limits.
struct Goal {
    /// Finds the smallest file that loses at most so many points, or else the fastest.
    std::optional<double> maxDrop{};
    bool minimizesLatency = false;
    /// Finds the most accurate file of at most this size.
    std::optional<std::int64_t> maxSizeBytes{};
    /// Lets it also remove channels.
    bool mayPrune = false;
};

/// The accuracy that a file has lost, in points, with its 95% interval.
struct Loss {
    double value = 0;
    double low = 0;
    double high = 0;
    /// What the points are of, in words.
    std::string measure;
};

/// A model lost more than its budget, so no bundle was written. Its kind is `WorkFailed`.
class OverBudget : public Error {
public:
    OverBudget(const std::string& text, Loss loss)
        : Error(Kind::WorkFailed, text), m_loss(std::make_shared<const Loss>(std::move(loss)))
    {
    }

    const Loss& loss() const { return *m_loss; }

private:
    std::shared_ptr<const Loss> m_loss;
};

/// What was measured on a bundle's file.
struct Bundle {
    std::filesystem::path modelFile;
    std::int64_t sizeBytes = 0;
    /// Of the float model in the same format.
    std::int64_t floatSizeBytes = 0;
    /// Against the float model, in decibels.
    double sqnr = 0;
    /// Over the float model on the same runtime, if it was timed.
    std::optional<double> speedup;
    /// The task's, such as "top1", if there were evaluation samples with labels.
    std::map<std::string, double> metrics;
    std::map<std::string, double> floatMetrics;
    /// A few lines for people.
    std::string summary;
    /// All of report.json.
    std::string reportJson;
    /// "kept", or "unchecked" if there were no samples.
    std::string verdict;
    /// What decided the verdict; unset if it is "unchecked".
    std::optional<Loss> loss;
    /// In points; unset if there was no limit.
    std::optional<double> budget;
};

/// A recipe that a search has measured.
struct Candidate {
    std::string description;
    std::int64_t sizeBytes = 0;
    /// Set if the search minimizes latency.
    std::optional<double> speedup;
    Loss loss;
    /// For `Request::recipe`.
    std::string recipeJson;
};

struct SearchResult {
    /// The winner's; unset if no candidate met the goal, and `shortfall` then says why.
    std::optional<Bundle> bundle;
    std::string shortfall;
    std::vector<Candidate> candidates;
};

/// One model's own figures.
struct Measurement {
    std::int64_t sizeBytes = 0;
    std::int64_t samples = 0;
    /// The task's, such as "top1"; empty if the samples have no labels.
    std::map<std::string, double> metrics;
    /// The median at batch 1, if the runtime can be timed.
    std::optional<double> milliseconds;
    std::string runtime;
};

/// Such as "0.2.0".
std::string version();

/// For all later work in this process; 0 changes nothing. The default is one for each core.
void setThreads(int count);
/// The interpreter, or its environment, that captures every model but a .pt2; empty for the
/// default.
void setPython(const std::filesystem::path& python);

/// Calibrates, exports and verifies. The bundle appears whole, or not at all: a model that loses
/// more than its budget throws `OverBudget`.
Bundle compress(const Request& request, const Monitor& monitor = {});

/// Chooses a scheme for each layer, and exports the winner. Without `Request::evaluation`, it holds
/// out some of the calibration samples.
SearchResult search(const Request& request, const Goal& goal, const Monitor& monitor = {});

/// `model` may also be a bundle's folder or an exported file.
Measurement evaluate(const Model& model, const std::filesystem::path& samples,
                     const Device& device = {}, const Monitor& monitor = {});

/// What was measured when a bundle was exported, with its verdict. It runs nothing.
Bundle readBundle(const std::filesystem::path& bundle);

/// Checks a bundle's digests and runs its probe on this machine. Returns the SQNR, or throws.
double verify(const std::filesystem::path& bundle, const Monitor& monitor = {});

} // namespace bitpress::api
