#include "engine/metrics/histogram.h"
#include "engine/metrics/quality.h"
#include "engine/tasks/classification/classification.h"
#include "engine/tasks/embedding/embedding.h"
#include "engine/tasks/token_classification/token_classification.h"
#include "support/support.h"

#include <cmath>

using namespace bitpress;
using namespace bitpress::test;

namespace {

/// Scores that pick these classes.
Tensor picking(const std::vector<int64_t>& classes, Shape shape)
{
    std::vector<float> scores(countOf(shape));
    for (size_t i = 0; i < classes.size(); ++i) {
        scores[(i * shape.back()) + classes[i]] = 1;
    }
    return Tensor::of(scores, std::move(shape));
}

} // namespace

class MetricsTest : public QObject {
    Q_OBJECT

private slots:
    void equalValuesOfAnySizeFallInTheFirstBin()
    {
        for (const float value : {0.0F, -3e38F, 1e20F}) {
            Histogram histogram;
            histogram.add(std::vector<float>(5, value));
            QCOMPARE(histogram.evenBins(4).counts, (std::vector<double>{5, 0, 0, 0}));
        }
    }

    void intervalsMatchTheirFormulas()
    {
        const Estimate wilson = proportion(81, 263);
        QCOMPARE_LT(std::abs(wilson.low - 0.2553), 1e-4);
        QCOMPARE_LT(std::abs(wilson.high - 0.3662), 1e-4);
        const Estimate change = pairedChange(2, 6, 98); // -0.04 ± 1.96 × sqrt(9 - 0.16) / 100
        QCOMPARE(change.value, -4.0 / 98);
        QCOMPARE_LT(std::abs(change.low + 0.09827), 1e-4);
        // A plain mean of 1, 2 and 6, whose standard error is sqrt(7 / 3).
        const Estimate mean =
            meanOfRatios(std::vector<Contribution>{{0, 1, 1}, {1, 2, 1}, {2, 6, 1}});
        QCOMPARE(mean.value, 3.0);
        QCOMPARE_LT(std::abs(mean.high - 3 - (1.96 * std::sqrt(7.0 / 3))), 1e-3);
    }

    void qualityCountsHitsAgreementAndNoise()
    {
        QualityMeter meter({classificationTask(), true, 2, {}, {{"logits"}}});
        meter.add({Tensor::of<float>({3, 0, 0, 4}, {2, 2})},
                  {Tensor::of<float>({3, 0, 5, 4}, {2, 2})}, {2, {0, 1}});
        const Quality quality = meter.result();
        QCOMPARE(quality.referenceScores.at(0).estimate.value, 1.0);
        QCOMPARE(quality.scores.at(0).estimate.value, 0.5);
        QCOMPARE(quality.change->value, -0.5);
        QCOMPARE(quality.agreements.at(0).estimate.value, 0.5);
        QCOMPARE(quality.sqnr.value, 0.0); // 25 against 25
        QCOMPARE(quality.maxAbsError, 5.0);
        QCOMPARE(sqnrOf(Tensor::of<float>({1}), Tensor::of<float>({NAN})), -highestDecibels);
    }

    void anEntityCountsOnlyIfItIsFoundWhole()
    {
        const auto meter = tokenClassificationTask()->newMeter({tokenClassificationTask(),
                                                                false,
                                                                4,
                                                                {"O", "B-PER", "I-PER", "B-LOC"},
                                                                {{"logits", true}}});
        // Expected: PER over two words, and LOC. Given: PER over one word, LOC, and a stray I-PER.
        meter->add({picking({1, 3, 0, 3, 2, 3}, {1, 6, 4})},
                   {1, {1, ignoredLabel, 2, 3, 0, 0}, {true, true, true, true, true, false}});
        QCOMPARE(meter->result().at(1).estimate.value, 0.5);
        QCOMPARE(meter->result().at(0).estimate.value, 2.0 / (2 + 3));
    }

    void paddingCountsForNoOutput()
    {
        QualityMeter meter({.kind = embeddingTask(), .outputs = {{"tokens", true}, {"pooled"}}});
        meter.add(
            {Tensor::of<float>({1, 0, 5, 5}, {1, 2, 2}), Tensor::of<float>({2, 2}, {1, 2})},
            {Tensor::of<float>({1, 1, -90, NAN}, {1, 2, 2}), Tensor::of<float>({2, 5}, {1, 2})},
            {1, {}, {true, false}});
        const Quality quality = meter.result();
        QCOMPARE(quality.agreements.at(0).estimate.value, 1 / std::sqrt(2.0));
        QCOMPARE(quality.outputs.at(0).maxAbsError, 1.0);
        QCOMPARE(quality.outputs.at(1).name, "pooled");
        QCOMPARE(quality.outputs.at(1).meanAbsError, 1.5);
    }
};

const Registration registeredMetricsTest(create<MetricsTest>);

#include "metrics_test.moc"
