#include "engine/tasks/token_classification/token_classification.h"

#include "engine/core/text.h"
#include "engine/metrics/answer.h"
#include "engine/metrics/proxy.h"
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

bool tagsEntities(const TaskSpec& spec)
{
    return std::ssize(spec.classNames) == spec.classCount &&
           std::ranges::any_of(spec.classNames, isEntityTag);
}

const Measure* estimatedF1()
{
    static const Measure measure{"estimated_f1", msg("points of F1 lost (estimated)"), true};
    return &measure;
}

/// Most tokens are outside any entity, so a shift of the scores is set against those inside one.
class EntityShiftMeter : public TopClassMeter {
public:
    explicit EntityShiftMeter(const TaskSpec& spec) : TopClassMeter(spec), m_names(spec.classNames)
    {
    }

    std::optional<Loss> standIn() const override
    {
        const double weight = weightOfClassShift(std::ssize(m_names));
        const double dilution = m_tokens / std::max(m_entityTokens, 1.0);
        const auto [value, low, high] = m_shift.result();
        const Loss loss{inPoints({value * dilution, low * dilution, high * dilution}, weight),
                        estimatedF1()};
        return m_entityTokens > 0 ? std::optional(loss) : std::nullopt;
    }

protected:
    void addRow(int64_t sample, std::span<const float> expected,
                std::span<const float> actual) override
    {
        m_shift.add(sample, expected, actual);
        m_tokens += 1;
        m_entityTokens += isEntityTag(m_names[topClass(expected)]) ? 1 : 0;
    }

private:
    std::vector<std::string> m_names;
    ClassShift m_shift;
    double m_tokens = 0;
    double m_entityTokens = 0;
};

/// Computes F1 over whole entities. It comes first, since accuracy mostly counts the other words.
class EntityMeter : public AccuracyMeter {
public:
    using AccuracyMeter::AccuracyMeter;

    Scores result() const override
    {
        Scores scores = AccuracyMeter::result();
        std::ranges::reverse(scores);
        return scores;
    }

    std::optional<Estimate> changeFrom(const ScoreMeter& reference) const override
    {
        const auto& before = dynamic_cast<const EntityMeter&>(reference).m_f1;
        return hasLabels() ? std::optional(changeInRatio(before, m_f1)) : std::nullopt;
    }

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
                     .labelUnit = LabelUnit::Token,
                     .agreements = {agreementMetric()},
                     .standIn = estimatedF1()})
    {
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        if (tagsEntities(spec)) {
            return std::make_unique<EntityMeter>(spec);
        }
        return std::make_unique<AccuracyMeter>(spec);
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override
    {
        return tagsEntities(spec) ? std::make_unique<EntityShiftMeter>(spec)
                                  : ClassTask::newAgreementMeter(spec);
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
