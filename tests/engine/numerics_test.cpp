#include "engine/algorithms/bias_correction/bias_correction.h"
#include "engine/quantization/channel_statistics.h"
#include "support/support.h"

#include <random>

using namespace bitpress;
using namespace bitpress::test;

namespace {

std::vector<float> normalValues(size_t count)
{
    std::mt19937 random(std::hash<size_t>()(count));
    std::normal_distribution<float> normal;
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return normal(random); });
    return values;
}

Histogram histogramOf(const std::vector<float>& values)
{
    Histogram histogram;
    histogram.add(values);
    return histogram;
}

double errorOfRoundTrip(const std::vector<float>& values, Range range)
{
    const auto [scale, zeroPoint] = ActivationScale::covering(range);
    double error = 0;
    for (const float value : values) {
        const int64_t code = std::clamp<int64_t>(std::llround(value / scale) + zeroPoint, 0, 255);
        error += std::pow((static_cast<double>(code - zeroPoint) * scale) - value, 2);
    }
    return error;
}

} // namespace

class NumericsTest : public QObject {
    Q_OBJECT

private slots:
    void quantilesAreWithinABinOfTheExactOnes()
    {
        std::vector<float> values = normalValues(100'003);
        values.push_back(1e30F); // must cost the others no resolution
        const Histogram histogram = histogramOf(values);
        std::ranges::sort(values);
        QCOMPARE(histogram.min(), values.front());
        QCOMPARE(histogram.max(), values.back());
        for (const double share : {0.001, 0.2, 0.9, 0.999}) {
            const double exact = values[static_cast<size_t>(share * 100'004)];
            QCOMPARE_LE(std::abs(histogram.quantile(share) - exact), std::abs(exact) / 64);
        }
    }

    void batchesGiveTheSameHistogramAsOnePass()
    {
        const std::vector<float> values = normalValues(1001);
        Histogram batched;
        batched.add(std::span(values).subspan(333));
        batched.add(std::span(values).first(333));
        QCOMPARE(batched.evenBins(50).counts, histogramOf(values).evenBins(50).counts);
    }

    void valuesThatAreNotFiniteAreLeftOut()
    {
        const Histogram histogram = histogramOf({-INFINITY, NAN, 2, -1, INFINITY});
        QCOMPARE(histogram.count(), 2);
        QCOMPARE(histogram.min(), -1.0);
        QCOMPARE(histogram.max(), 2.0);
    }

    void observersKeepWhatTheyPromise()
    {
        std::vector<float> values = normalValues(1'000'000);
        values.push_back(40);
        const Histogram histogram = histogramOf(values);
        QCOMPARE(chooseRange(histogram, {Observer::Method::MinMax}).high, 40.0);
        const Range kept = chooseRange(histogram, {Observer::Method::Percentile, 99});
        QCOMPARE_LT(std::abs(kept.high - 2.326), 0.05); // the normal distribution's 99th percentile
        QCOMPARE_LT(std::abs(kept.low + 2.326), 0.05);

        double least = INFINITY; // by trying ranges on the values themselves
        for (const double low : {-3.0, -4.0, -5.0}) {
            for (const double high : {4.0, 10.0, 15.0, 20.0, 30.0, 40.0}) {
                least = std::min(least, errorOfRoundTrip(values, {low, high}));
            }
        }
        QCOMPARE_LT(errorOfRoundTrip(values, chooseRange(histogram, {Observer::Method::Mse})),
                    least * 1.02);

        const Range cubic = chooseRange(histogram, {Observer::Method::Cubic});
        QCOMPARE_GT(cubic.high, chooseRange(histogram, {Observer::Method::Mse}).high);
        QCOMPARE_LT(cubic.high, 40.0);
    }

    void emptyRangesGetPositiveScales()
    {
        for (const auto method : {Observer::Method::MinMax, Observer::Method::Percentile,
                                  Observer::Method::Mse, Observer::Method::Cubic}) {
            for (const Histogram& histogram : {Histogram(), histogramOf({0, 0, 0})}) {
                QCOMPARE_GT(ActivationScale::covering(chooseRange(histogram, {method})).scale, 0);
            }
        }
        QCOMPARE_GT(quantizeWeight(Tensor(DType::Float32, {1, 4}), 64).scales.values<float>()[0],
                    0);
    }

    void eachChannelIsWithinHalfItsOwnStep()
    {
        std::vector<float> values = normalValues(200);
        std::for_each(values.begin(), values.begin() + 100, [](float& value) { value *= 1000; });
        const QuantizedWeight weight =
            quantizeWeight(Tensor::of(values, {2, 100}), reducedWeightLimit);
        const std::span<float> scales = weight.scales.values<float>();
        const std::span<int8_t> codes = weight.codes.values<int8_t>();
        QCOMPARE_GT(scales[0], scales[1] * 300);
        for (size_t i = 0; i < values.size(); ++i) {
            QCOMPARE_LE(2 * maxActivationCode * std::abs(codes[i]), 32767);
            QCOMPARE_LE(std::abs((codes[i] * scales[i / 100]) - values[i]),
                        scales[i / 100] * 0.5001);
        }
    }

    void aCorrectedBiasRestoresTheMeanOutput()
    {
        // Two groups of one output and two inputs each, with a kernel of three.
        const std::vector<float> weights = normalValues(12);
        const Tensor weight = Tensor::of(weights, {2, 2, 3});
        const QuantizedWeight quantized = quantizeWeight(weight, 3);
        ChannelStatistics inputs;
        inputs.add(Tensor::of<float>({0, 2, 1, 3, 3, 3, 8, 0}, {1, 4, 2}), 1);
        const std::vector<float> means{1, 2, 3, 4};
        QVERIFY(std::ranges::equal(inputs.means().values<float>(), means));

        const Tensor bias =
            correctedBias(weight, quantized, Tensor::of<float>({1, -1}), inputs.means());
        for (size_t output = 0; output < 2; ++output) {
            double difference = bias.values<float>()[output] - (output == 0 ? 1.0 : -1.0);
            QCOMPARE_GT(std::abs(difference), 1e-3);
            for (size_t i = output * 6; i < (output + 1) * 6; ++i) {
                const float rounded =
                    quantized.codes.values<int8_t>()[i] * quantized.scales.values<float>()[output];
                difference += (rounded - weights[i]) * means[i / 3];
            }
            QCOMPARE_LT(std::abs(difference), 1e-5);
        }
    }
};

const Registration registeredNumericsTest(create<NumericsTest>);

#include "numerics_test.moc"
