// A task that nothing else knows of: the label is to be among the two best classes.

#include "engine/tasks/class_scores.h"

#include <algorithm>

namespace bitpress {
namespace {

const Metric top2{"top2", Message::verbatim("Top-2"), true,
                  Measure{"top2", Message::verbatim("points of top-2 lost")}};

class Top2Meter : public LabelMeter {
public:
    using LabelMeter::LabelMeter;

    Scores result() const override
    {
        return hasLabels() ? Scores{{&top2, meanOfRatios(m_main)}} : Scores();
    }

protected:
    double addSample(int64_t /*sample*/, const std::vector<LabelledRow>& rows) override
    {
        const float own = rows.at(0).scores[rows[0].label];
        return std::ranges::count_if(rows[0].scores, [own](float score) { return score > own; }) < 2
                   ? 1
                   : 0;
    }
};

class ToyTask : public ClassTask {
public:
    ToyTask()
        : ClassTask({"two_guesses", Message::verbatim("Two guesses"), {&top2}, LabelUnit::Sample})
    {
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<Top2Meter>(spec);
    }
};

const ToyTask toyTask;
[[maybe_unused]] const auto& toyTaskEntry = tasks().emplace_back("two_guesses", &toyTask);

} // namespace
} // namespace bitpress
