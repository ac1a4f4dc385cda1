#pragma once

#include "engine/pipeline/comparison.h"
#include "engine/pipeline/evaluate.h"

namespace bitpress {

class Tokenizer;
struct Deployment;

struct ComparisonRequest {
    /// Models, ONNX files or bundles; the first is the reference.
    std::vector<std::string> sources;
    /// An architecture in it applies to those that are bare weights.
    EvaluationRequest evaluation;
    int64_t timedBatchSize = 1;
    /// 0 for the program's.
    int threads = 0;
    int64_t worstSampleCount = 24;

    /// The files and folders that it reads.
    std::vector<fs::path> inputs() const;
};

/// Keeps the models loaded on their runtimes, so that further inputs can be tried on them.
/// Use it from one thread.
class Comparer {
public:
    Comparer(ComparisonRequest request, const Job& job);
    ~Comparer();
    Comparer(const Comparer&) = delete;
    Comparer& operator=(const Comparer&) = delete;

    /// Runs every model on the same samples, each through its own preprocessing, and times them in
    /// turns.
    Comparison measure(const Job& job);

    ComparedSample tryPhoto(const fs::path& file, const Job& job);
    ComparedSample tryText(const std::string& text, const Job& job);

private:
    struct Entrant;

    Entrant load(const std::string& source, const Job& job) const;
    /// Gives it its samples.
    void prepare(Entrant& entrant, const Job& job) const;
    /// `samples` has the same ones for each model. The meters may be none.
    std::vector<ComparedSample> answer(const std::vector<Samples>& samples,
                                       std::vector<QualityMeter>& meters, const Job& job) const;
    ComparedSample answerOne(const std::vector<Samples>& samples, const Job& job) const;
    void measureQuality(Comparison& comparison, const Job& job) const;
    /// The reference on each other runtime that a model is timed on, by the runtime's name.
    std::map<std::string, Deployment> floatTwins(const fs::path& scratch, const Job& job) const;
    void measureSpeed(Comparison& comparison, const Job& job) const;

    ComparisonRequest m_request;
    std::vector<Entrant> m_entrants;
    std::vector<Notice> m_notices;
    /// By their folders' content, since each is a Python process.
    std::map<std::string, std::unique_ptr<Tokenizer>> m_tokenizers;
};

} // namespace bitpress
