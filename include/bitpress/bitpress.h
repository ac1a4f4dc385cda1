#pragma once

// Bitpress for other programs. It needs C++20, and none of the engine's libraries' headers.
// Later releases add members at the ends of these structs, so name them when you initialize.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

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
    /// "onnx", "pt2" or "pte"; empty for the model's usual one.
    std::string format{};
    bool overwrite = false;
    /// The points of accuracy that may be lost, such as "0.5", or "none"; empty for the preset's or
    /// the recipe's.
    std::string maxDrop{};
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
};

/// "0.1.0"
std::string version();

/// For all later work in this process; 0 changes nothing. The default is one for each core.
void setThreads(int count);
/// The interpreter, or its environment, that captures every model but a .pt2; empty for the
/// default.
void setPython(const std::filesystem::path& python);

/// Calibrates, exports and verifies. The bundle appears whole, or not at all: a model that loses
/// more than its budget is an error of the kind `WorkFailed`.
Bundle compress(const Request& request, const Monitor& monitor = {});

/// Checks a bundle's digests and runs its probe on this machine. Returns the SQNR, or throws.
double verify(const std::filesystem::path& bundle, const Monitor& monitor = {});

} // namespace bitpress::api
