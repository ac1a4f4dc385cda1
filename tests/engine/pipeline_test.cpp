#include "engine/algorithms/gptq/gptq.h"
#include "engine/algorithms/scale_search/scale_search.h"
#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/onnx/onnx_graph.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/conversion/convert.h"
#include "engine/core/scratch_folder.h"
#include "engine/export/summary.h"
#include "engine/formats/pt2/archive.h"
#include "engine/pipeline/compress.h"
#include "engine/pipeline/preview.h"
#include "engine/pipeline/tuning.h"
#include "engine/plan/plan.h"
#include "engine/recipe/presets.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/interpreter.h"
#include "support/support.h"

#include <QVersionNumber>

using namespace bitpress;
using namespace bitpress::test;

/// Gives another runner's outputs, scaled; those of the first call may have a factor of their own.
class Distorted : public Runner {
public:
    Distorted(Runner& runner, float factor, std::optional<float> firstFactor = {})
        : m_runner(runner), m_factor(factor), m_nextFactor(firstFactor.value_or(factor))
    {
    }

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override
    {
        const Tensor output = m_runner.run(inputs, job).at(0).clone();
        for (float& value : output.values<float>()) {
            value *= m_nextFactor;
        }
        m_nextFactor = m_factor;
        return {output};
    }

    std::string runtimeName() const override { return "a distorting runtime"; }

private:
    Runner& m_runner;
    float m_factor;
    float m_nextFactor;
};

class PipelineTest : public QObject {
    Q_OBJECT

    std::shared_ptr<const SourceModel> m_sourceModel;
    Plan m_plan;
    SampleSets m_samples;

private slots:
    void initTestCase()
    {
        m_sourceModel = openSourceModel(fixture("residual.pt2").string());
        m_plan = m_sourceModel->plan({}, onnxBackend());
        m_samples = openSamples(*m_sourceModel, {fixture("residual.npz"), {}, true}, {});
    }

    void foldingChangesOnlyRounding()
    {
        const Folds folds = findFolds(m_sourceModel->normalized);
        const Model folded = withFolds(m_sourceModel->normalized, folds);
        QCOMPARE(folded.graph.nodes.size(), m_sourceModel->normalized.graph.nodes.size() - 3);
        const Batch batch = m_samples.evaluation.batch();
        QCOMPARE_GT(sqnrOf(Interpreter(m_sourceModel->checkpoint.model).run(batch.inputs, {})[0],
                           Interpreter(folded).run(batch.inputs, {})[0]),
                    100);
    }

    void oneCalibrationServesOtherTargetsAndFormats()
    {
        const ScratchFolder folder;
        const auto calibration = calibrate(*m_sourceModel, m_plan, m_samples.calibration, {});
        const Plan other = m_sourceModel->plan({{{.modulePath = "block"}, {.modulePath = "head"}}},
                                               pytorchBackend());
        int passes = 0;
        const Job job{.onProgress = [&](const Progress& progress) {
            passes += progress.stage.text() == "Calibrating" && progress.done == 0 ? 1 : 0;
        }};
        const auto bytesOf = [&](const char* name,
                                 const std::shared_ptr<const Calibration>& earlier) {
            compress(*m_sourceModel, other, m_samples.choice,
                     {.destination = {folder.path() / name}, .compile = false}, job, earlier);
            return readFile(folder.path() / name / "model.pt2");
        };
        const std::string reused = bytesOf("reused", calibration);
        QCOMPARE(passes, 0);
        QVERIFY(reused == bytesOf("fresh", nullptr));
        QCOMPARE(passes, 1);
        bytesOf("stale", calibrate(*m_sourceModel, m_plan, m_samples.evaluation, {}));
        QCOMPARE(passes, 2);
    }

    void aTrialDoesNotDependOnTheTrialsBeforeIt()
    {
        const auto model = openSourceModel(fixture("loud_norms.pt2").string());
        const SampleSets samples = openSamples(*model, {fixture("loud_norms.npz"), {}, true}, {});
        const auto planFor = [&](const std::vector<std::string>& paths) {
            Recipe recipe{.targets = {}, .repairs = {scaleSearch(), gptq()}};
            for (const std::string& path : paths) {
                recipe.targets.push_back({path, Scheme::Int4WeightOnly});
            }
            return model->plan(recipe, onnxBackend());
        };
        const auto sqnrsOf = [&](const std::vector<Plan>& plans) {
            Trials trials(*model, plans[0], samples.calibration, samples.evaluation, nullptr, {});
            std::vector<double> sqnrs;
            sqnrs.reserve(plans.size());
            for (const Plan& plan : plans) {
                sqnrs.push_back(trials.measure(plan, Trials::Extent::Loss).sqnr);
            }
            return sqnrs;
        };
        const Plan whole = planFor({""});
        const Plan layers = planFor({"1", "3"}); // without their norms
        Recipe excluding = whole.recipe;
        excluding.targets[0].exclude = {"0"};
        const Plan unscaled = model->plan(excluding, onnxBackend());
        const std::vector alone{sqnrsOf({unscaled})[0], sqnrsOf({whole})[0], sqnrsOf({layers})[0]};
        QCOMPARE(sqnrsOf({unscaled, whole, layers}), alone);
        QCOMPARE_GT(alone[1], alone[0] + 1);
        QCOMPARE(alone[2], alone[1]);
    }

    void aStopAtAnyStepLeavesNothing()
    {
        const ScratchFolder folder;
        const ExportOptions options{{folder.path() / "new" / "bundle"}};
        int stops = 0;
        for (bool finished = false; !finished; ++stops) {
            QVERIFY(fs::is_empty(folder.path()));
            std::stop_source stop;
            int reports = 0;
            const Job job{stop.get_token(), [&](const Progress&) {
                              if (reports++ == stops) {
                                  stop.request_stop();
                              }
                          }};
            try {
                compress(*m_sourceModel, m_plan, m_samples.choice, options, job);
                finished = true;
            } catch (const Error& error) {
                QCOMPARE(error.kind(), Error::Kind::Cancelled);
            }
        }
        QCOMPARE_GT(stops, 10);
        QVERIFY(Manifest::existsIn(options.destination.folder));
    }

    void verificationFailsAFileThatDiffersFromItsSimulation()
    {
        Interpreter reference(m_sourceModel->checkpoint.model);
        Distorted simulation(reference, 1.1F); // 20 dB
        const auto verified = [&](float factor) {
            Distorted file(reference, factor);
            return verify({reference, simulation, file}, {{m_samples.evaluation}}, 8, {});
        };
        QVERIFY(verified(1.11F).holds());           // 19.2 dB
        QVERIFY(verified(1.001F).holds());          // 60 dB
        QVERIFY(!verified(1.05F).holds());          // 26 dB: better, but not what was shown
        const Verification worse = verified(1.12F); // 18.4 dB
        QVERIFY_THROWS_EXCEPTION(Error, enforce(worse, true, {}));
        Listener listener;
        enforce(worse, false, listener.job());
        VERIFY_CONTAINS(listener.text(), "saturate");
        QVERIFY_THROWS_EXCEPTION(Error, enforce(verified(NAN), false, {}));
    }

    void aLargeOutputDoesNotVouchForASmallOne()
    {
        const Tensor boxes = Tensor::of<float>({640, 480}, {1, 2});
        const std::vector right{boxes, Tensor::of<float>({0.5F, 0.5F}, {1, 2})};
        MatchMeter meter({{"boxes"}, {"scores"}});
        meter.add(right, right, {boxes, Tensor::of<float>({0.55F, 0.45F}, {1, 2})}, {1});
        const Verification verification{.outputs = meter.result()};
        QVERIFY(!verification.holds());
        VERIFY_CONTAINS(QString::fromStdString(verification.summary().text()),
                        "\"scores\" has an SQNR of 20.0 dB");
    }

    void aMismatchThatMayBeChanceIsDecidedOnOtherInputs()
    {
        Interpreter reference(m_sourceModel->checkpoint.model);
        Distorted simulation(reference, 1.1F);
        const auto verified = [&](float factor, float firstFactor) {
            Distorted file(reference, factor, firstFactor);
            return verify({reference, simulation, file}, {{m_samples.evaluation}}, 1, {});
        };
        QVERIFY(!verified(1.1F, 1.1F).isUndecided());   // it holds
        QVERIFY(!verified(1.12F, 1.12F).isUndecided()); // 1.6 dB off on every sample
        QVERIFY(!verified(1.1F, 1.8F).isUndecided());   // far off, by one ruined sample
        const Verification unlucky = verified(1.1F, 1.3F);
        QVERIFY(!unlucky.holds() && unlucky.isUndecided());

        Listener listener;
        const auto decided = [&](float factor) {
            Distorted file(reference, factor);
            return decide(unlucky, {reference, simulation, file}, {{m_samples.calibration}}, 8,
                          listener.job());
        };
        QCOMPARE(decided(1.2F).actualSqnr, unlucky.actualSqnr);
        QVERIFY(listener.notices.empty());
        QVERIFY(decided(1.1F).holds());
        VERIFY_CONTAINS(listener.text(), "20.0 dB simulated (12 samples)");
    }

    void layersThatTheRuntimeLeavesInFloatAreNamed()
    {
        const ScratchFolder folder;
        const fs::path file = folder.path() / "model.onnx";
        const auto fallbacksOf = [&](const Plan& plan) {
            const Statistics statistics =
                calibrate(*m_sourceModel, plan, m_samples.calibration, {})->statistics;
            const Model quantized =
                convert(prepare(m_sourceModel->normalized, plan, statistics), plan);
            m_plan.backend->write(quantized, {}, m_plan, file, {});
            return onnxBackend()
                ->examine(quantized, plan, file, m_samples.evaluation.batch().inputs, {})
                .floatModules;
        };
        QVERIFY(fallbacksOf(m_plan).empty());
        // The inductor's placement leaves this convolution's result in float.
        QCOMPARE(fallbacksOf(m_sourceModel->plan({}, pytorchBackend())),
                 std::vector<std::string>{"block.4"});
    }

    void predictedSizesAreExact()
    {
        const ScratchFolder folder;
        for (const Backend* backend : {onnxBackend(), pytorchBackend()}) {
            const std::string name = backend->info().name;
            const Plan plan = m_sourceModel->plan({}, backend);
            plan.backend->write(m_sourceModel->normalized, {}, plan, folder.path() / name, {});
            QCOMPARE(plan.backend->sizeOf(m_sourceModel->normalized, {}, plan, {}),
                     static_cast<int64_t>(fs::file_size(folder.path() / name)));
        }
    }

    void theLastPreviewPointIsWhatTheBundleMeasures()
    {
        const ScratchFolder folder;
        const Plan plan = m_sourceModel->plan({}, pytorchBackend());
        PreviewMeter meter(m_sourceModel, plan, m_samples.evaluation);
        const auto calibration = calibrate(*m_sourceModel, plan, m_samples.calibration, {},
                                           [&](const auto& seen) { meter.addPoint(seen, {}); });
        meter.measureRemainingSamples({}, [] {});
        const Preview preview = meter.preview();
        const Report report = compress(
            *m_sourceModel, plan, m_samples.choice,
            {.destination = {folder.path() / "bundle"}, .compile = false}, {}, calibration);
        QCOMPARE(preview.points.size(), 4);
        QCOMPARE(preview.layerErrors.size(), 6);
        QCOMPARE(preview.points.back().quality.samples, 12);
        // A tie that two sets of kernels round apart moves the SQNR of 12 samples by tenths of a
        // decibel, so each figure is compared with the written file on its own kernels.
        const auto sqnrOfFile = [&](Kernels kernels) {
            Interpreter reference(m_sourceModel->checkpoint.model);
            Interpreter file(readPt2(folder.path() / "bundle" / "model.pt2").model, kernels);
            return verify({reference, reference, file}, {{m_samples.evaluation}},
                          plan.recipe.batchSize, {})
                .actualSqnr;
        };
        const double previewed = preview.points.back().quality.sqnr.value;
        const double reported = report.evaluation->quality.sqnr.value;
        QCOMPARE_LT(std::abs(previewed - sqnrOfFile(Kernels::Fastest)), 0.01);
        QCOMPARE_LT(std::abs(reported - sqnrOfFile(Kernels::AsPyTorch)), 0.01);
        QCOMPARE_LT(std::abs(previewed - reported), 1);
        QCOMPARE_NE(preview.points.front().quality.sqnr.value,
                    preview.points.back().quality.sqnr.value);
        QVERIFY(report.evaluation->simulated && !report.latency);
    }

    void aTunerWhoseTrialsSeeNoLossStillStepsToSaferPlans()
    {
        const Job job;
        Recipe lenient = presetNamed("default").recipe;
        lenient.maxDrop = 50;
        Tuner tuner(*m_sourceModel, m_sourceModel->plan(lenient, onnxBackend()),
                    m_samples.calibration, m_samples.evaluation, nullptr, nullptr, job);
        const Recipe first = tuner.afterLoss(2).value().recipe;
        const Recipe second = tuner.afterLoss(2).value().recipe;
        const Recipe third = tuner.afterLoss(2).value().recipe;
        QVERIFY(!second.raised.empty() && first != second && second != third);
    }

    /// Versions 1.22 to 1.24 multiply int8 wrongly with AMX, which not every test machine has.
    void filesAreJudgedByAnOnnxRuntimeThatMultipliesRightly()
    {
        const ScratchFolder folder;
        onnxBackend()->write(m_sourceModel->normalized, {}, m_plan, folder.path() / "m.onnx", {});
        const std::string name =
            onnxBackend()->load(folder.path() / "m.onnx", {}).runner->runtimeName();
        QCOMPARE_GE(QVersionNumber::fromString(name.substr(name.rfind(' ') + 1)),
                    QVersionNumber(1, 25));
    }

    void weightsBeyondTheLimitGoBesideTheModelAndMoveWithIt()
    {
        const ScratchFolder folder;
        fs::create_directory(folder.path() / "here");
        const fs::path file = folder.path() / "here" / "model.onnx";
        writeOnnx({lowerToOnnx(m_sourceModel->normalized, {})}, file, {}, 1000);
        QCOMPARE_GT(fs::file_size(externalDataOf(file)), fs::file_size(file));
        fs::rename(folder.path() / "here", folder.path() / "模型 é");
        const Batch batch = m_samples.evaluation.batch();
        const Deployment moved = onnxBackend()->load(folder.path() / "模型 é" / "model.onnx", {});
        QCOMPARE_GT(sqnrOf(Interpreter(m_sourceModel->normalized).run(batch.inputs, {})[0],
                           moved.runner->run(batch.inputs, {})[0]),
                    100);
    }

    void aSlowerFileIsFlaggedWithItsOperators()
    {
        const ScratchFolder folder;
        const Recipe recipe = presetNamed("dynamic").recipe;
        const Plan plan = m_sourceModel->plan(recipe, onnxBackend());
        Report report =
            compress(*m_sourceModel, plan, m_samples.choice, {{folder.path() / "bundle"}}, {});
        const RuntimeFindings findings = onnxBackend()->examine(
            convert(prepare(m_sourceModel->normalized, plan, {}), plan), plan,
            folder.path() / "bundle" / "model.onnx", m_samples.evaluation.batch().inputs, {});
        QCOMPARE(findings.costliest.size(), 3);
        report.sizeBytes = 1;
        report.latency = {.milliseconds = 2, .floatMilliseconds = 1};
        VERIFY_CONTAINS(
            QString::fromStdString(shortcomingsOf(report, findings.costliest).at(0).text()),
            QString::fromStdString("Its time goes to: " + findings.costliest[0]));
        report.latency->milliseconds = 0.5;
        QVERIFY(shortcomingsOf(report, findings.costliest).empty());
    }

    void aModelRewrittenOnDiskIsNoticed()
    {
        const ScratchFolder folder;
        fs::copy_file(fixture("stack.pt2"), folder.path() / "model.pt2");
        const auto sourceModel = openSourceModel((folder.path() / "model.pt2").string());
        const Plan plan = sourceModel->plan({}, onnxBackend());
        writeFile(folder.path() / "model.pt2", "");
        VERIFY_CONTAINS(refusalOf([&] { sourceModel->requireFeasible(plan); }), "has changed");
    }
};

const Registration registeredPipelineTest(create<PipelineTest>);

#include "pipeline_test.moc"
