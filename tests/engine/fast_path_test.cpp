#include "engine/backends/executorch/executorch_backend.h"
#include "engine/backends/onnx/onnx_backend.h"
#include "engine/conversion/convert.h"
#include "engine/data/synthetic.h"
#include "engine/metrics/quality.h"
#include "engine/pipeline/calibrate.h"
#include "engine/pipeline/sample_sets.h"
#include "engine/quantization/channel_statistics.h"
#include "engine/recipe/presets.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/interpreter.h"
#include "support/support.h"

#include <atomic>
#include <random>
#include <thread>

#include <dlfcn.h>

using namespace bitpress;
using namespace bitpress::test;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void sgemm_(const char*, const char*, const int*, const int*, const int*, const float*,
                       const float*, const int*, const float*, const int*, const float*, float*,
                       const int*);

namespace {

Tensor randomTensor(const Shape& shape)
{
    std::mt19937 random(countOf(shape));
    std::normal_distribution<float> normal(1, 2);
    Tensor tensor(DType::Float32, shape);
    std::ranges::generate(tensor.values<float>(), [&] { return normal(random); });
    return tensor;
}

std::vector<float> listOf(const Tensor& tensor)
{
    return {tensor.values<float>().begin(), tensor.values<float>().end()};
}

ChannelStatistics statisticsOf(const Tensor& maps, int threads)
{
    const ThreadCountScope scope(threads);
    ChannelStatistics statistics;
    statistics.add(maps, 2);
    return statistics;
}

} // namespace

class FastPathTest : public QObject {
    Q_OBJECT

private slots:
    void floatProductsGoToOneDnn()
    {
        Dl_info product{};
        Dl_info program{};
        QVERIFY(dladdr(dlsym(RTLD_DEFAULT, "sgemm_"), &product) != 0);
        QVERIFY(dladdr(reinterpret_cast<void*>(&threadCount), &program) != 0);
        QCOMPARE(product.dli_fbase, program.dli_fbase);
        const auto model = openSourceModel(fixture("stack.pt2").string());
        model->reference()->run(SampleMaker(model->inputSpec()).make(8).batch().inputs, {});
        QVERIFY(dlopen("libdnnl.so.3", RTLD_LAZY | RTLD_NOLOAD) != nullptr);
    }

    /// oneDNN's reference code rounds each product before adding it, and its kernels do not.
    void floatProductsRunOnVectorKernels()
    {
        if (__builtin_cpu_supports("fma") == 0) {
            QSKIP("The processor has no fused multiply-add.");
        }
        const float factor = 1 + 0x1p-12F;
        const int side = 64;
        const int depth = 2;
        std::vector<float> left(side, -1 - 0x1p-11F);
        std::vector<float> right(side, 1);
        left.resize(size_t{side} * depth, factor);
        right.resize(size_t{side} * depth, factor);
        std::vector<float> product(size_t{side} * side);
        const float one = 1;
        const float zero = 0;
        sgemm_("N", "T", &side, &side, &depth, &one, left.data(), &side, right.data(), &side, &zero,
               product.data(), &side);
        QVERIFY(product == std::vector(product.size(), 0x1p-24F));
    }

    void everyIndexIsWorkedOnOnce()
    {
        const ThreadCountScope scope(3);
        std::vector<std::atomic<int>> visits(1000);
        forEachInParallel(1000, [&](int64_t index) { ++visits[index]; });
        QVERIFY(std::ranges::all_of(visits, [](const auto& count) { return count == 1; }));
    }

    void oneThreadMeansTheCallersOwn()
    {
        const ThreadCountScope scope(1);
        std::vector<std::thread::id> workers(100);
        forEachInParallel(100, [&](int64_t index) { workers[index] = std::this_thread::get_id(); });
        QCOMPARE(std::ranges::count(workers, std::this_thread::get_id()), 100);
    }

    void theErrorOfTheLowestIndexIsThrownOn()
    {
        const ThreadCountScope scope(3);
        const auto work = [] {
            forEachInParallel(100, [](int64_t index) {
                if (index >= 7) {
                    throw inputError(Message::verbatim("at " + std::to_string(index) + "."),
                                     Message::verbatim("Go on."));
                }
            });
        };
        VERIFY_CONTAINS(refusalOf(work), "at 7.");
    }

    void aTransposedTensorIsCopiedInOrder()
    {
        const Tensor tensor = randomTensor({2, 70, 130});
        const Tensor copy = tensor.permuted({0, 2, 1}).clone();
        for (size_t i = 0; i < size_t{2} * 70 * 130; ++i) {
            const size_t from = (i / 9100 * 9100) + (i % 70 * 130) + (i / 70 % 130);
            QCOMPARE(copy.values<float>()[i], tensor.values<float>()[from]);
        }
    }

    void channelStatisticsAreTheSameInAnyLayoutAndOnAnyThreads()
    {
        constexpr int64_t channels = 13; // a group of eight, and a rest
        constexpr int64_t pixels = int64_t{61} * 67;
        const Tensor maps = randomTensor({5, channels, 61, 67});
        const Tensor channelsLast = maps.permuted({0, 2, 3, 1}).clone().permuted({0, 3, 1, 2});
        std::vector<double> sums(channels);
        std::vector<double> squares(channels);
        std::vector<float> magnitudes(channels);
        for (int64_t i = 0; const double value : maps.values<float>()) {
            const int64_t channel = i++ / pixels % channels;
            sums[channel] += value;
            squares[channel] += value * value;
            magnitudes[channel] =
                std::max(magnitudes[channel], static_cast<float>(std::abs(value)));
        }
        for (const Tensor& layout : {maps, channelsLast}) {
            const ChannelStatistics statistics = statisticsOf(layout, 1);
            QCOMPARE(statistics.magnitudes(), magnitudes);
            for (int64_t i = 0; i < channels; ++i) {
                QCOMPARE_LT(std::abs(listOf(statistics.means())[i] - (sums[i] / (5 * pixels))),
                            1e-5);
                QCOMPARE_LT(
                    std::abs(listOf(statistics.meanSquares())[i] - (squares[i] / (5 * pixels))),
                    1e-4);
            }
            QCOMPARE(listOf(statisticsOf(layout, 3).means()), listOf(statistics.means()));
        }
    }

    void mergedHistogramsEqualOneOfAllTheValues()
    {
        const Tensor tensor = randomTensor({1003});
        const std::span<const float> values = tensor.values<float>();
        Histogram whole;
        Histogram first;
        Histogram second;
        whole.add(values);
        first.add(values.first(20));
        second.add(values.subspan(20));
        first.add(Histogram());
        first.add(second);
        QCOMPARE(first.count(), 1003);
        QCOMPARE(first.min(), std::ranges::min(values));
        QCOMPARE(first.max(), std::ranges::max(values));
        QCOMPARE(first.evenBins(50).counts, whole.evenBins(50).counts);
    }

    void infinitiesAmongManyValuesAreLeftOut()
    {
        std::vector<float> values(40, 1);
        values[3] = INFINITY;
        values[12] = NAN;
        values[20] = -INFINITY;
        values[28] = -2;
        Histogram histogram;
        histogram.add(values);
        QCOMPARE(histogram.count(), 37);
        QCOMPARE(histogram.min(), -2.0);
        QCOMPARE(histogram.max(), 1.0);
    }

    void packedLayersGiveWhatUnpackedOnesDo_data()
    {
        QTest::addColumn<std::string>("name");
        QTest::addColumn<std::string>("preset");
        QTest::addColumn<const Backend*>("format");
        for (const char* name : {"wide", "tied"}) {
            for (const char* preset : {"default", "dynamic", "weights", "smallest", "half"}) {
                QTest::addRow("%s, %s", name, preset)
                    << std::string(name) << std::string(preset) << onnxBackend();
            }
        }
        QTest::newRow("signed codes")
            << std::string("wide") << std::string("default") << executorchBackend();
    }

    void packedLayersGiveWhatUnpackedOnesDo()
    {
        QFETCH(const std::string, name);
        QFETCH(const std::string, preset);
        QFETCH(const Backend*, format);
        const auto sourceModel = openSourceModel(fixture(name + ".pt2").string(), {});
        const Plan plan = sourceModel->plan(presetNamed(preset).recipe, format);
        const Samples samples =
            openSamples(*sourceModel, {fixture(name + ".npz")}, plan.recipe).calibration;
        const auto calibration = completeCalibration(*sourceModel, plan, samples, {}, {});
        const Model compressed = convert(
            prepare(sourceModel->normalized, plan, calibration->statistics, {}), plan, {}, {});
        const std::vector<Tensor> inputs = samples.slice(0, 8).batch().inputs;
        // A flipped code costs a little. The quantization itself leaves under 50 dB.
        QCOMPARE_GT(sqnrOf(Interpreter(compressed).run(inputs, {}).at(0),
                           Interpreter(compressed, Kernels::Fastest).run(inputs, {}).at(0)),
                    60);
    }
};

const Registration registeredFastPathTest(create<FastPathTest>);

#include "fast_path_test.moc"
