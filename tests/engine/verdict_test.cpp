// The proxy metrics for labels, and which figure decides a verdict.

#include "engine/metrics/verdict.h"
#include "engine/pipeline/candidates.h"
#include "engine/tasks/classification/classification.h"
#include "engine/tasks/speech/speech.h"
#include "support/support.h"

#include <cmath>
#include <random>

using namespace bitpress;
using namespace bitpress::test;

namespace {

const Measure* top1()
{
    return parseChoice(measures(), "top1", {});
}

constexpr int64_t rows = 2000;

std::vector<float> normalValues(int64_t count, float spread, unsigned seed)
{
    std::mt19937 random(seed);
    std::normal_distribution<float> normal(0, spread);
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return normal(random); });
    return values;
}

std::vector<float> plus(std::vector<float> values, const std::vector<float>& others)
{
    std::ranges::transform(values, others, values.begin(), std::plus());
    return values;
}

double standInOf(const std::vector<float>& expected, const std::vector<float>& actual,
                 const TaskSpec& task = {})
{
    LossMeter meter(task);
    const Shape shape{rows, std::ssize(expected) / rows};
    meter.add({Tensor::of(expected, shape)}, {Tensor::of(actual, shape)}, {rows});
    return meter.losses().lowestVariance().amount.value;
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void outputErrorIsAboutTheLostShareOfTheVariance()
    {
        const std::vector<float> values = normalValues(rows, 1, 1);
        const std::vector<float> noise = normalValues(rows, 0.1F, 2); // one point of R²
        const double plain = standInOf(values, plus(values, noise));
        QVERIFY(plain > 0.7 && plain < 1.3);
        QCOMPARE(standInOf(values, values), 0.0);

        const std::vector<float> shifted = plus(values, std::vector<float>(rows, 1000));
        QVERIFY(std::abs(standInOf(shifted, plus(shifted, noise)) - plain) < 0.01);
    }

    void aFewHugeRowsHideNoRuin()
    {
        std::vector<float> expected = normalValues(rows, 1, 1);
        std::vector<float> actual(rows);
        for (int64_t row = 0; row < rows; row += 20) {
            expected[row] = actual[row] = 1e6;
        }
        QCOMPARE_GT(standInOf(expected, actual), 30);
        std::ranges::fill(actual, NAN);
        QCOMPARE(standInOf(expected, actual), 100.0);
    }

    void theEstimateFollowsACalibratedClassifiersLoss()
    {
        const TaskSpec task{.kind = classificationTask(), .classCount = 2};
        const std::vector<float> logits = normalValues(2 * rows, 3, 1);
        const std::vector<float> noisy = plus(logits, normalValues(2 * rows, 0.7F, 2));
        double expectedLoss = 0; // if labels are drawn from the float model's probabilities
        for (int64_t i = 0; i < 2 * rows; i += 2) {
            const float margin = logits[i] - logits[i + 1];
            if (margin * (noisy[i] - noisy[i + 1]) < 0) {
                expectedLoss += 100 * std::tanh(std::abs(margin) / 2) / rows;
            }
        }
        const double estimate = standInOf(logits, noisy, task);
        QVERIFY(estimate > expectedLoss && estimate < 2 * expectedLoss);
    }

    void labelsDecideUnlessTheyAreTooFewToContradictTheStandIn()
    {
        const auto verdictOf = [](int64_t samples, Estimate labelled, double estimated) {
            const Loss proxy{Estimate{estimated, estimated, estimated}, estimatedAccuracy()};
            const Verdict verdict = Losses{samples, Loss{labelled, top1()}, proxy}.verdict(1);
            return std::pair(verdict.kind, verdict.loss->measure);
        };
        using enum Verdict::Kind;
        QVERIFY(verdictOf(32, {0, -5, 5}, 0.3) == std::pair(Kept, top1()));
        QVERIFY(verdictOf(32, {3, -4, 10}, 0.3) == std::pair(Kept, estimatedAccuracy()));
        QVERIFY(verdictOf(32, {0, -5, 5}, 4) == std::pair(Lost, estimatedAccuracy()));
        QVERIFY(verdictOf(32, {30, 12, 48}, 0.3) == std::pair(Lost, top1()));
        QVERIFY(verdictOf(900, {1.4, 0.4, 2.4}, 0.3) == std::pair(Lost, top1()));
        QVERIFY(verdictOf(900, {0.6, -0.4, 1.6}, 2) == std::pair(Kept, top1()));
        QVERIFY(Losses().verdict(1).kind == Unchecked);
    }

    void aTranscriptThatIsWrittenTokenByTokenIsOneAnswer()
    {
        QCOMPARE(LossMeter({.kind = speechTask()}).losses().answersInSample, 4);
        QCOMPARE(LossMeter({.kind = speechTask(), .writesText = true}).losses().answersInSample, 1);
    }

    void aSearchRanksByTheDivergenceIfThereIsOne()
    {
        const auto winnersSqnr = [](const std::string& name) {
            const Measure* measure = parseChoice(measures(), name, {});
            Candidates found{{.kind = Goal::Kind::MostAccurate, .mostBytes = 50}, 100};
            found.all = {{.sizeBytes = 50, .loss = {{6, 5, 7}, measure}, .sqnr = 20},
                         {.sizeBytes = 50, .loss = {{5, 4, 6}, measure}, .sqnr = 19}};
            return found.best()->sqnr;
        };
        QCOMPARE(winnersSqnr("kl"), 19);
        QCOMPARE(winnersSqnr("token_divergence"), 19);
        QCOMPARE(winnersSqnr("top1"), 20);
    }
};

const Registration registeredVerdictTest(create<VerdictTest>);

#include "verdict_test.moc"
