#include "engine/tasks/token_classification/token_classification.h"

#include "engine/core/text.h"
#include "engine/metrics/answer.h"
#include "engine/tasks/class_scores.h"

#include <set>

namespace bitpress {
namespace {

constexpr size_t tagsToShow = 40;

bool isEntityTag(const std::string& name)
{
    return name.starts_with("B-") || name.starts_with("I-");
}

/// (type, first word, end), read from BIO tags as CoNLL's script does: a stray I- opens an entity.
std::set<std::tuple<std::string, size_t, size_t>> entitiesIn(const std::vector<int64_t>& tags,
                                                             const std::vector<std::string>& names)
{
    std::set<std::tuple<std::string, size_t, size_t>> entities;
    for (size_t start = 0, end = 1; start < tags.size(); start = end++) {
        if (isEntityTag(names[tags[start]])) {
            const std::string type = names[tags[start]].substr(2);
            while (end < tags.size() && names[tags[end]] == "I-" + type) {
                ++end;
            }
            entities.emplace(type, start, end);
        }
    }
    return entities;
}

/// Computes F1 over whole entities, not over tokens.
class EntityMeter : public AccuracyMeter {
public:
    using AccuracyMeter::AccuracyMeter;

protected:
    void countPositives(int64_t sample, const std::vector<int64_t>& expectedTags,
                        const std::vector<int64_t>& givenTags) override
    {
        const auto expected = entitiesIn(expectedTags, m_spec.classNames);
        const auto given = entitiesIn(givenTags, m_spec.classNames);
        const auto found = std::ranges::count_if(
            given, [&](const auto& entity) { return expected.contains(entity); });
        m_f1.push_back({sample, static_cast<double>(2 * found),
                        static_cast<double>(expected.size() + given.size())});
    }
};

class TokenClassification : public ClassTask {
public:
    TokenClassification()
        : ClassTask({.name = "token_classification",
                     .title = msg("Token classification"),
                     .metrics = {accuracyMetric(), f1Metric()},
                     .labelUnit = LabelUnit::Token})
    {
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        if (std::ssize(spec.classNames) == spec.classCount &&
            std::ranges::any_of(spec.classNames, isEntityTag)) {
            return std::make_unique<EntityMeter>(spec);
        }
        return std::make_unique<AccuracyMeter>(spec);
    }

    void describe(const TaskSpec& spec, const SampleOutputs& sample, Answer& answer) const override
    {
        std::vector<std::string> tags;
        tags.reserve(sample.rows.size());
        for (const auto& [expected, actual] : sample.rows) {
            tags.push_back(spec.className(topClass(actual)));
        }
        answer.text = Message::verbatim(joinSome(tags, tagsToShow));
    }
};

} // namespace

const Task* tokenClassificationTask()
{
    static const TokenClassification instance;
    return &instance;
}

} // namespace bitpress
