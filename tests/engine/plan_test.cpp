#include "engine/backends/executorch/executorch_backend.h"
#include "engine/backends/executorch/xnnpack_form.h"
#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/conversion/convert.h"
#include "engine/pipeline/source_model.h"
#include "engine/plan/plan_notices.h"
#include "engine/recipe/presets.h"
#include "support/support.h"

#include <nlohmann/json.hpp>

using namespace bitpress;
using namespace bitpress::test;

namespace {

Recipe recipeOf(const std::string& text)
{
    return Recipe::fromJson(Json::parse(text), "recipe");
}

Plan planOf(const std::string& model, const std::string& targets,
            const Backend* backend = pytorchBackend())
{
    const auto sourceModel = openSourceModel(fixture(model + ".pt2").string());
    Plan plan = sourceModel->plan(recipeOf(R"({"targets": )" + targets + "}"), backend);
    sourceModel->requireFeasible(plan);
    return plan;
}

QString modulesWith(Treatment treatment, const Plan& plan)
{
    QStringList paths;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.treatment == treatment) {
            paths.append(QString::fromStdString(planned.layer.modulePath));
        }
    }
    return paths.join(' ');
}

} // namespace

class PlanTest : public QObject {
    Q_OBJECT

private slots:
    void aRecipeSurvivesBeingWrittenAndRead()
    {
        const Recipe recipe = recipeOf(R"({"Version": 1, "calibration_steps": 4.0, "seed": 7,
            "batch_size": 2, "observer": {"percentile": 99.5}, "reduce_range": false,
            "preparation": {"fold_batch_norm": false}, "pruning": [], "repair": [],
            "targets": [{"module_path": "", "backend": "X86_Inductor", "exclude": "fc"}]})");
        const Recipe expected{.targets = {{.quantizer = Quantizer::X86Inductor, .exclude = {"fc"}}},
                              .calibrationSteps = 4,
                              .batchSize = 2,
                              .observer = {Observer::Method::Percentile, 99.5},
                              .reduceRange = false,
                              .foldBatchNorm = false,
                              .seed = 7,
                              .repairs = {}};
        QVERIFY(recipe == expected);
        QVERIFY(Recipe::fromJson(recipe.toJson(), "recipe") == expected);
    }

    void badRecipesAreRefused_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("key") << R"({"calibration_step": 3})"
                             << R"(Did you mean "calibration_steps"?)";
        QTest::newRow("nested key") << R"({"targets": [{"modulepath": ""}]})" << "targets[0]";
        QTest::newRow("scheme") << R"({"targets": [{"scheme": "int8_statc"}]})"
                                << R"("int8_static"?)";
        QTest::newRow("group") << R"({"targets": [{"group_size": 48}]})" << "16, 32, 64";
        QTest::newRow("amount") << R"({"pruning": "magnitude"})" << "the share to prune";
        QTest::newRow("percent") << R"({"pruning": {"method": "structured", "amount": 30}})"
                                 << "from 0 to 0.99";
        QTest::newRow("range") << R"({"batch_size": 0})" << "from 1 to";
        QTest::newRow("type") << R"({"reduce_range": "no"})" << "true or false";
        QTest::newRow("newer") << R"({"version": 2, "new_key": 1})" << "format version 2";
        QTest::newRow("training") << R"({"targets": [{"is_qat": true}]})" << "unsupported";
    }

    void badRecipesAreRefused()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(refusalOf([&] { recipeOf(text.toStdString()); }), message);
    }

    void badTargetsAreRefused_data()
    {
        QTest::addColumn<QString>("targets");
        QTest::addColumn<QString>("message");
        QTest::newRow("none") << "[]" << "no target";
        QTest::newRow("misspelt") << R"([{"module_path": "layer.1"}])" << R"("layers.1")";
        QTest::newRow("root") << R"([{"module_path": "layers.1"}, {}])"
                              << "\"layers.1\" and \"(root)\" overlap";
        QTest::newRow("inside") << R"([{"module_path": "layers"}, {"module_path": "layers.2"}])"
                                << "overlap";
        QTest::newRow("no layers") << R"([{"module_path": "act"}])" << "nothing to quantize";
        QTest::newRow("exclusion") << R"([{"exclude": ["layers.12"]}])" << "no module";
        QTest::newRow("relative") << R"([{"module_path": "layers", "exclude": ["3"]}])"
                                  << R"("layers.3")";
    }

    void badTargetsAreRefused()
    {
        QFETCH(const QString, targets);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(refusalOf([&] { planOf("stack", targets.toStdString()); }), message);
    }

    void pathsMatchByWholeSegments()
    {
        QCOMPARE(
            modulesWith(Treatment::Compressed, planOf("stack", R"([{"module_path": "layers.1"}])")),
            "layers.1");
        QCOMPARE(
            modulesWith(Treatment::NotSelected, planOf("stack", R"([{"exclude": ["layers.1"]}])")),
            "layers.1");
    }

    void layersAreFoundByOperatorAndWeight()
    {
        QCOMPARE(modulesWith(Treatment::Compressed, planOf("attention", "[{}]")),
                 "own own.out_proj cross cross cross.out_proj twice twice conv1d");
        QCOMPARE(modulesWith(Treatment::Compressed, planOf("decomposed", "[{}]")),
                 "stem block.0 block.3 block.4 last head");
    }

    void normsFoldOnlyIntoQuantizedLayers()
    {
        QCOMPARE(modulesWith(Treatment::Folded, planOf("residual", "[{}]")),
                 "norm block.1 block.5");
        QCOMPARE(modulesWith(Treatment::Folded, planOf("residual", R"([{"module_path": "stem"}])")),
                 "norm");
    }

    void skippedLayersSayWhy()
    {
        const Plan plan = planOf("higher_order", "[{}]");
        QCOMPARE(modulesWith(Treatment::Compressed, plan), "frozen cast branch head");
        QCOMPARE(noticesOf(plan).at(0).text.text(),
                 "Given int8 weights, because it runs inside higher_order.cond: branch.");
        QCOMPARE(
            noticesOf(planOf("tied", R"([{"exclude": ["embed"]}])")).at(0).text.text(),
            "Left in float, because it shares its weight with embed, which stays in float: head.");
        QCOMPARE(modulesWith(Treatment::Skipped, planOf("recurrent", "[{}]")), "");
    }

    void whatCannotWorkIsRefusedBeforeCalibration()
    {
        VERIFY_CONTAINS(refusalOf([] { planOf("higher_order", "[{}]", onnxBackend()); }),
                        "higher_order.wrap_with_autocast");
        VERIFY_CONTAINS(refusalOf([] { planOf("training", "[{}]"); }), "model.eval()");
        VERIFY_CONTAINS(
            refusalOf([] { planOf("stack", R"([{"backend": "x86_inductor"}])", onnxBackend()); }),
            "cannot run .onnx");
    }

    void everyPatternOfTicksBecomesTargets()
    {
        const auto sourceModel = openSourceModel(fixture("attention.pt2").string());
        std::map<std::string, Tick> ticks = ticksOf(sourceModel->plan({}, pytorchBackend()));
        QCOMPARE(ticks.size(), 6);
        for (unsigned pattern = 0; pattern < 64; ++pattern) {
            unsigned bit = 0;
            for (auto& [path, tick] : ticks) {
                tick.ticked = ((pattern >> bit++) & 1U) != 0;
            }
            const Plan plan =
                sourceModel->plan({targetsFromTicks(sourceModel->tree, ticks)}, pytorchBackend());
            for (const PlannedLayer& planned : plan.layers) {
                QCOMPARE(planned.treatment == Treatment::Compressed,
                         planned.quantizable && ticks.at(planned.layer.modulePath).ticked);
            }
        }
    }

    void differentSettingsBecomeDifferentTargets()
    {
        const auto sourceModel = openSourceModel(fixture("residual.pt2").string());
        std::map<std::string, Tick> ticks = ticksOf(sourceModel->plan({}, onnxBackend()));
        ticks.at("head").settings.scheme = Scheme::Float16;
        const std::vector<Target> expected{
            {"stem"}, {"block"}, {"last"}, {"head", Scheme::Float16}};
        QVERIFY(targetsFromTicks(sourceModel->tree, ticks) == expected);
    }

    void theWorkflowFollowsFromTheSchemes()
    {
        const auto workflowOf = [](const std::string& text) {
            return recipeOf(text).settledWorkflow();
        };
        QCOMPARE(workflowOf(R"({"targets": [{"scheme": "float16"}, {}]})"), Workflow::Pt2e);
        QCOMPARE(workflowOf(R"({"targets": [{"scheme": "int8_dynamic"}]})"), Workflow::Eager);
        QCOMPARE(workflowOf(R"({"targets": [{"scheme": "int8_dynamic", "backend": "xnnpack"}]})"),
                 Workflow::Pt2e);
        QCOMPARE(workflowOf(R"({"pruning": "2:4"})"), Workflow::None);
        VERIFY_CONTAINS(refusalOf([&] { workflowOf(R"({"workflow": "eager", "targets": [{}]})"); }),
                        "make it \"pt2e\"");
    }

    void everyPresetSurvivesBeingWrittenAndRead()
    {
        for (Preset preset : presets()) {
            QVERIFY(Recipe::fromJson(preset.recipe.toJson(), preset.name) == preset.recipe);
            preset.recipe.targets[0].pruning = {{.amount = 0.25, .norm = 1, .onlyRemovable = true},
                                                {PruningStep::Method::TwoOfFour}};
            preset.recipe.targets[0].foldBatchNorm = false;
            QVERIFY(Recipe::fromJson(preset.recipe.toJson(), preset.name) == preset.recipe);
        }
    }

    void xnnpackGetsOnlyWhatItsKernelsTake()
    {
        const auto sourceModel = openSourceModel(fixture("policy.pt2").string());
        const Plan plan = sourceModel->plan(presetNamed("smallest").recipe, executorchBackend());
        QCOMPARE(modulesWith(Treatment::Skipped, plan), "encoder.0");
        const Model form = inXnnpackForm(convert(prepare(sourceModel->normalized, plan, {}), plan));
        std::map<std::string, int> calls;
        for (const Node& node : form.graph.nodes) {
            QVERIFY(!node.target.starts_with("bitpress."));
            ++calls[node.op()];
        }
        // The decoder's rows of 80 are no whole groups, so they stay int8; the loop has 3 steps.
        QCOMPARE(calls["quantized_decomposed.dequantize_per_channel"], 3);
        QCOMPARE(calls["quantized_decomposed.dequantize_per_channel_group"], 3);
        QCOMPARE(calls["quantized_decomposed.choose_qparams"], 6);
        const auto scales = std::ranges::find(form.weights, "head.weight_scale", &Weight::name);
        for (const float scale : scales->tensor.values<float>()) {
            QVERIFY(scale > 0 && std::bit_cast<uint32_t>(scale) % 0x10000 == 0);
        }
    }

    void tiedWeightsCountOnce()
    {
        const ModuleTree tree = openSourceModel(fixture("tied.pt2").string())->tree;
        QCOMPARE(tree.at(*tree.find("head")).parameters, 2000 * 128);
        QCOMPARE(tree.at(*tree.find("embed")).type, "Embedding");
        QCOMPARE(tree.at(0).parameters, (2000 * 128) + (128 * 129));
    }
};

const Registration registeredPlanTest(create<PlanTest>);

#include "plan_test.moc"
