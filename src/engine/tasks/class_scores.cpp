#include "engine/tasks/class_scores.h"

#include "engine/core/error.h"
#include "engine/metrics/quality.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bitpress {
namespace {

int64_t classesAhead(std::span<const float> scores, int64_t label)
{
    int64_t ahead = std::isnan(scores[label]) ? std::ssize(scores) : 0;
    for (int64_t other = 0; other < std::ssize(scores); ++other) {
        const bool winsTie = scores[other] == scores[label] && other < label;
        ahead += scores[other] > scores[label] || winsTie ? 1 : 0;
    }
    return ahead;
}

} // namespace

const Metric* accuracyMetric()
{
    static const Metric metric{"accuracy", msg("Accuracy"), true,
                               Measure{"accuracy", msg("points of accuracy lost")}};
    return &metric;
}

const Metric* f1Metric()
{
    static const Metric metric{"f1", msg("F1"), true, Measure{"f1", msg("points of F1 lost")}};
    return &metric;
}

const Metric* agreementMetric()
{
    static const Metric metric{.name = "agreement",
                               .title = msg("Agreement"),
                               .asAgreement = msg("%1 of top classes are the same")};
    return &metric;
}

int64_t classCountOf(const Signature& signature, size_t rank)
{
    if (signature.outputForms.empty()) {
        return 0;
    }
    const auto& [dtype, axes] = signature.outputForms[0];
    const bool fits = isFloating(dtype) && axes.size() == rank && axes.back().isFixed();
    return fits && axes.back().min >= 2 ? axes.back().min : 0;
}

void ClassTask::fit(TaskSpec& spec, const Signature& signature, const ModelCard& /*card*/) const
{
    const bool perToken = info().labelUnit != LabelUnit::Sample;
    spec.classCount = classCountOf(signature, perToken ? 3 : 2);
    if (spec.classCount == 0 ||
        (perToken && (!spec.outputs[0].perToken || !signature.inputNamed("input_ids")))) {
        throw misfit(
            *this,
            perToken ? msg("That needs the inputs input_ids and attention_mask, and a first output "
                           "of [batch, tokens, classes].")
                     : msg("That needs a first output of [batch, classes]."));
    }
}

std::unique_ptr<AgreementMeter> ClassTask::newAgreementMeter(const TaskSpec& spec) const
{
    return std::make_unique<TopClassMeter>(spec);
}

void TopClassMeter::add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
                        const GroundTruth& groundTruth)
{
    const int64_t first = std::ssize(m_same);
    for (int64_t sample = 0; sample < groundTruth.samples; ++sample) {
        m_same.push_back({first + sample});
    }
    const Tensor before = expected[0].as(DType::Float32);
    const Tensor after = actual[0].as(DType::Float32);
    for (const Row& row : rowsOf(before.shape(), m_perToken, groundTruth)) {
        const auto wanted = before.values<float>().subspan(row.start, row.size);
        const auto given = after.values<float>().subspan(row.start, row.size);
        m_same[first + row.sample].numerator += topClass(wanted) == topClass(given) ? 1 : 0;
        m_same[first + row.sample].denominator += 1;
        addRow(first + row.sample, wanted, given);
    }
}

Scores TopClassMeter::result() const
{
    if (m_perToken || m_same.empty()) {
        return {{agreementMetric(), meanSimilarity(m_same)}};
    }
    return {
        {agreementMetric(), proportion(std::ranges::count(m_same, 1.0, &Contribution::numerator),
                                       std::ssize(m_same))}};
}

void LabelMeter::add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth)
{
    const Tensor& output = outputs[0];
    if (groundTruth.labels.empty() || m_spec.classCount == 0) {
        return;
    }
    const Tensor floats = output.as(DType::Float32);
    std::vector<std::vector<LabelledRow>> samples(groundTruth.samples);
    for (const Row& row : rowsOf(output.shape(), m_spec.outputs[0].perToken, groundTruth)) {
        const int64_t label = groundTruth.labels.at(row.label);
        if (label == ignoredLabel) {
            continue;
        }
        if (label < 0 || std::cmp_greater_equal(label, row.size)) {
            throw std::out_of_range("a label is not among the model's classes");
        }
        samples[row.sample].push_back({floats.values<float>().subspan(row.start, row.size), label});
    }
    for (const std::vector<LabelledRow>& rows : samples) {
        const int64_t sample = std::ssize(m_main);
        m_main.push_back({sample, addSample(sample, rows), static_cast<double>(rows.size())});
    }
}

double AccuracyMeter::addSample(int64_t sample, const std::vector<LabelledRow>& rows)
{
    double hits = 0;
    std::vector<int64_t> expected;
    std::vector<int64_t> given;
    for (const auto& [scores, label] : rows) {
        const int64_t ahead = classesAhead(scores, label);
        hits += ahead == 0 ? 1 : 0;
        m_top5Hits += ahead < 5 ? 1 : 0;
        expected.push_back(label);
        given.push_back(topClass(scores));
    }
    countPositives(sample, expected, given);
    return hits;
}

void AccuracyMeter::countPositives(int64_t sample, const std::vector<int64_t>& expected,
                                   const std::vector<int64_t>& given)
{
    for (size_t i = 0; i < expected.size(); ++i) {
        const double hit = expected[i] == given[i] ? 1 : 0;
        for (const int64_t positive : {expected[i], given[i]}) {
            if (m_spec.classCount > 2 || positive == 1) {
                m_f1.push_back({sample, hit, 1, positive});
            }
        }
    }
}

Scores AccuracyMeter::result() const
{
    if (!hasLabels()) {
        return {};
    }
    return {{accuracyMetric(), withinShares(meanOfRatios(m_main))},
            {f1Metric(), withinShares(meanOfRatios(m_f1))}};
}

} // namespace bitpress
