#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/pipeline/deployed_model.h"
#include "engine/pipeline/evaluate.h"

namespace bitpress {

class Tokenizer;

struct ComparisonRequest {
    /// Models, ONNX files or bundles; the first is the reference.
    std::vector<std::string> sources;
    /// Its architecture option applies only to sources that are bare weights.
    EvaluationRequest evaluation;
    int64_t timedBatchSize = 1;
    /// 0 keeps the program's thread count.
    int threads = 0;
    int64_t worstSampleCount = 24;

    /// The files and folders that the comparison reads.
    std::vector<fs::path> inputs() const;
};

/// The shortest end of a source's path that tells it from the others.
std::string shortNameOf(const std::vector<std::string>& sources, size_t index);

/// Keeps the models loaded on their runtimes, so that further inputs can be tried on them.
/// Use it from one thread.
class Comparer {
public:
    Comparer(ComparisonRequest request, const Job& job);
    ~Comparer();
    Comparer(const Comparer&) = delete;
    Comparer& operator=(const Comparer&) = delete;

    /// Runs every model on the same samples, each with its own preprocessing, and times the models
    /// in interleaved rounds.
    Comparison measure(const Job& job);

    /// A photo or a clip.
    ComparedSample tryFile(const fs::path& file, const Job& job);
    ComparedSample tryText(const std::string& text, const Job& job);

private:
    struct LoadedModel {
        DeployedModel model;
        Samples samples;
        /// The batch that the model is timed on.
        Batch example;
    };

    struct Timed {
        /// Null if it cannot be timed.
        std::shared_ptr<Runner> runner;
        Message whyNot;
        Batch example;
    };

    LoadedModel load(const std::string& source, const Job& job) const;
    /// The batch of `samples` to time the entrant on.
    Batch exampleOf(const LoadedModel& entrant, const Samples& samples, const Job& job) const;
    /// Opens the entrant's samples, picks its timing batch, and compiles it if requested.
    void prepare(LoadedModel& entrant, const Job& job);
    /// Runs one batch. `samples[i]` is that batch prepared for model i. `meters` may be empty.
    std::vector<ComparedSample> answer(const std::vector<Samples>& samples,
                                       std::vector<QualityMeter>& meters, const Job& job) const;
    ComparedSample answerOne(const std::vector<Samples>& samples, const Job& job) const;
    /// The samples whose neighbours change most, with those neighbours, and their positions.
    std::vector<std::pair<int64_t, ComparedSample>>
    worstByNeighbours(const std::vector<QualityMeter>& meters, const Job& job) const;
    void addFurtherDraws(std::vector<QualityMeter>& meters, int64_t batchSize,
                         const Job& job) const;
    std::vector<Samples> slicesAt(int64_t position, int64_t count) const;
    void measureQuality(Comparison& comparison, const Job& job) const;
    /// For each entrant, the model and batch that are timed; on the device if there is one.
    std::vector<Timed> timedModels(const Job& job);
    /// The float reference, loaded on each runtime that is timed and is not its own, by name.
    std::map<std::string, Deployment> floatTwins(const std::vector<Timed>& timed,
                                                 const fs::path& scratch, const Job& job);
    void measureSpeed(Comparison& comparison, const Job& job);

    ComparisonRequest m_request;
    std::optional<DeviceSession> m_device;
    std::vector<LoadedModel> m_entrants;
    std::vector<Notice> m_notices;
    /// Cached by the content of their files, since each tokenizer is a Python process.
    std::map<std::string, std::unique_ptr<Tokenizer>> m_tokenizers;
};

} // namespace bitpress
