#pragma once

#include "engine/analysis/search_space.h"
#include "engine/pipeline/candidates.h"
#include "engine/pipeline/trials.h"

#include <cmath>

namespace bitpress {

/// Measures candidates until it has the best for a goal. The constructor's arguments must outlive
/// it.
class CandidateSearch {
public:
    CandidateSearch(const SourceModel& sourceModel, const Plan& base, Trials& trials,
                    const Goal& goal, const std::function<void(const Candidates&)>& onCandidate,
                    const Job& job);

    const Candidates& found() const { return m_found; }
    std::shared_ptr<const Calibration> winnersCalibration();
    /// Rules out the current winner, so that the next `run` looks for a clearly lower loss.
    void refuteWinner();
    void run();

private:
    Choice everywhere(const Option& option) const { return Choice(m_space.size(), option); }
    Plan planFor(const Choice& choice, const Repairs& slow) const;
    /// Nothing if the choice compresses nothing.
    std::optional<Candidate> measure(const Choice& choice, const Repairs& slow);
    std::optional<Candidate> measure(const Recipe& recipe);
    bool isAccurateEnough(const std::optional<Candidate>& candidate) const;
    /// The slow repairs that do not learn, if they bring the outputs nearer to the float model's.
    Repairs chooseRepairs(const Choice& choice);
    /// Choices from the cheapest to the most accurate. For speed, each float unit has equal cost.
    std::vector<Choice> pathThrough(std::vector<Option> options, const Repairs& slow);
    /// Learning takes the whole time budget, so a search does it once.
    void learnOnce(const Choice& choice, Repairs slow);
    /// Bisects `path` for the first choice within the budget, and then for the first that learning
    /// may bring within it.
    void bisectForLoss(const std::vector<Choice>& path, const Repairs& slow);
    void bisectForSize(const std::vector<Choice>& path, const Repairs& slow);
    void trySizes();
    void trySpeedOf(const Option& option);

    const SourceModel& m_sourceModel;
    const Backend* m_backend;
    Capabilities m_capabilities;
    bool m_generates;
    Trials& m_trials;
    SearchSpace m_space;
    const std::function<void(const Candidates&)>& m_onCandidate;
    Candidates m_found;
    std::pair<Recipe, std::shared_ptr<const Calibration>> m_winners;
    /// Cached results of `pathThrough`, keyed by their first option's scheme.
    std::map<Scheme, std::vector<Choice>> m_paths;
    /// The candidates that give all layers the same option.
    std::vector<Candidate> m_uniform;
    double m_refutedLoss = HUGE_VAL;
    bool m_hasLearned = false;
};

} // namespace bitpress
