#include "engine/integrations/versatil/recipe_import.h"

#include "engine/algorithms/bias_correction/bias_correction.h"
#include "engine/algorithms/norm_smoothing/norm_smoothing.h"
#include "engine/backends/executorch/executorch_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/formats/json_fields.h"
#include "engine/formats/yaml.h"
#include "engine/plan/treatments.h"

#include <algorithm>
#include <bit>

namespace bitpress {
namespace {

/// Which of `choices` a node's "_target_" names, by the class alone.
template <typename T>
T classOf(const Json& node, const std::string& where, const Choices<T>& choices)
{
    const bool named = node.contains("_target_") && node["_target_"].is_string();
    const std::string target = named ? node["_target_"].get<std::string>() : "";
    return parseChoice(choices, target.substr(target.rfind('.') + 1),
                       Message::verbatim(where + ": _target_"));
}

std::vector<std::pair<Json, std::string>> itemsOf(const JsonFields& fields, const std::string& key)
{
    std::vector<std::pair<Json, std::string>> items;
    if (const Json* list = fields.find(key)) {
        for (const Json& item : list->is_array() ? *list : Json::array({*list})) {
            items.emplace_back(item, fields.where(key) + "[" + std::to_string(items.size()) + "]");
        }
    }
    return items;
}

void refuseTraining(const JsonFields& fields)
{
    if (fields.flag("is_qat").value_or(false)) {
        throw inputError(msg("%1 asks for quantization-aware training, which is unsupported.")
                             .with(fields.where("is_qat")),
                         msg("Remove \"%1\"; Bitpress quantizes after training.").with("is_qat"));
    }
}

struct ForeignPruner {
    PruningStep step;
    /// "conv1d", "conv2d" or "linear"; empty for all.
    std::vector<std::string> layerTypes;
};

ForeignPruner readPruner(const Json& json, const std::string& where)
{
    using enum PruningStep::Method;
    const auto method = classOf<PruningStep::Method>(
        json, where, {{"UnstructuredPruner", Magnitude}, {"StructuredPruner", Structured}});
    const JsonFields fields(json, where,
                            {"_target_", "amount", "layer_types", "norm_order", "dimension"});
    fields.integer("dimension", 0, 0);
    const std::optional<double> amount = fields.number("amount", 0, 0.99);
    if (!amount) {
        throw fields.wrongValue("amount", msg("the share to prune, such as 0.3"));
    }
    ForeignPruner pruner{{method, *amount}};
    if (method == Structured) {
        pruner.step.norm = fields.number("norm_order", 0.1, 100).value_or(pruner.step.norm);
        pruner.step.multiple = 1;
    }
    const std::vector<std::string> types{"conv1d", "conv2d", "linear"};
    for (const std::string& type : fields.texts("layer_types")) {
        pruner.layerTypes.push_back(
            types[findChoice(types, type, Message::verbatim(fields.where("layer_types")))]);
    }
    return pruner;
}

void readTorchaoConfig(const Json& json, const std::string& where, Target& target)
{
    using enum Scheme;
    // The two "Intx" classes take their width from "weight_dtype".
    target.scheme = classOf<Scheme>(json, where,
                                    {{"Int8DynamicActivationInt8WeightConfig", Int8Dynamic},
                                     {"Int8DynamicActivationIntxWeightConfig", Int8Dynamic},
                                     {"Int8WeightOnlyConfig", Int8WeightOnly},
                                     {"IntxWeightOnlyConfig", Int8WeightOnly},
                                     {"Int4WeightOnlyConfig", Int4WeightOnly}});
    const JsonFields fields(json, where,
                            {"_target_", "weight_dtype", "weight_granularity", "granularity",
                             "group_size", "version", "int4_packing_format",
                             "intx_packing_format"});
    const std::string dtype = toLower(fields.text("weight_dtype").value_or("int8"));
    if (dtype.find("int4") != std::string::npos) {
        target.scheme = target.scheme == Int8Dynamic ? Int8DynamicInt4Weight : Int4WeightOnly;
    } else if (dtype.find("int8") == std::string::npos) {
        throw fields.wrongValue("weight_dtype", msg("int4 or int8"));
    }
    const bool isIntx = fields.find("weight_dtype") != nullptr;
    target.groupSize = fields.integer("group_size", 16, 256).value_or(isIntx ? 32 : 128);
    for (const char* key : {"weight_granularity", "granularity"}) {
        if (const Json* granularity = fields.find(key)) {
            target.groupSize =
                JsonFields(*granularity, fields.where(key), {"_target_", "group_size", "axis"})
                    .integer("group_size", 16, 256)
                    .value_or(target.groupSize);
        }
    }
    if (!std::has_single_bit(static_cast<uint64_t>(target.groupSize))) {
        throw fields.wrongValue("group_size", msg("16, 32, 64, 128 or 256"));
    }
}

class RecipeImporter {
public:
    RecipeImporter(const fs::path& file, const Job& job) : m_job(job)
    {
        const Json json = readYamlFile(file);
        const JsonFields fields(json, file.string(),
                                {"defaults", "_target_", "checkpoint_path", "checkpoint_name",
                                 "output_directory", "generate_report", "calibration_steps",
                                 "modules", "preparation", "pruning", "quantization",
                                 "deployment_backend"});
        if (const int64_t steps = fields.integer("calibration_steps", 0, 1'000'000).value_or(0)) {
            m_recipe.calibrationSteps = steps;
        }
        for (const auto& [item, where] : itemsOf(fields, "modules")) {
            const JsonFields module(item, where,
                                    {"_target_", "module_path", "preparation", "pruning"});
            // A missing key or "${pruning}" inherits the top-level setting; null means none.
            const auto sourceOf = [&](const char* key) -> const JsonFields& {
                const Json* value = module.find(key);
                return (value != nullptr ? value->is_string() : !item.contains(key)) ? fields
                                                                                     : module;
            };
            addModule(module.text("module_path").value_or(""), sourceOf("preparation"),
                      sourceOf("pruning"));
        }
        if (m_modules.empty()) {
            addModule("", fields, fields);
        }
        if (const Json* quantization = fields.find("quantization")) {
            readQuantization(*quantization, fields.where("quantization"));
        }
        if (const Json* backend = fields.find("deployment_backend")) {
            const std::string where = fields.where("deployment_backend");
            m_backend =
                classOf<const Backend*>(*backend, where,
                                        {{"TorchInductorBackend", pytorchBackend()},
                                         {"ExecutorchXNNPACKBackend", executorchBackend()}});
            int64_t& most = m_recipe.executorch.maxBatchSize;
            most = JsonFields(*backend, where, {"_target_", "max_batch_size"})
                       .integer("max_batch_size", 1, 65'536)
                       .value_or(most);
        }
    }

    LoadedRecipe merge(const Model& model, const ModuleTree& tree)
    {
        validateTargets(m_modules, tree, model);
        validateTargets(m_quantized, tree, model);
        const Plan whole = makePlan(model, tree, {}, pytorchBackend());
        std::map<std::string, Tick> ticks = ticksOf(whole);
        for (const PlannedLayer& planned : whole.layers) {
            if (planned.quantizable) {
                const int64_t rank = model.findWeight(planned.layer.weight)->tensor.rank();
                settle(planned.layer, rank, ticks[planned.layer.modulePath]);
            }
        }
        m_recipe.targets = targetsFromTicks(tree, ticks);
        for (Target& target : m_recipe.targets) {
            const bool prunable = std::ranges::any_of(whole.layers, [&](const PlannedLayer& p) {
                return isMultiplying(p.layer.kind) &&
                       pathIsWithin(p.layer.modulePath, target.modulePath);
            });
            target.pruning.resize(prunable ? target.pruning.size() : 0);
        }
        warnOfSplitRankings();
        return {m_recipe, m_backend};
    }

private:
    void addModule(const std::string& path, const JsonFields& preparing, const JsonFields& pruning)
    {
        Target& module = m_modules.emplace_back(path);
        if (const Json* preparation = preparing.find("preparation")) {
            module.foldBatchNorm = JsonFields(*preparation, preparing.where("preparation"),
                                              {"replace_frozen_batchnorm", "fuse_conv_batchnorm"})
                                       .flag("fuse_conv_batchnorm");
        }
        for (const auto& [item, where] : itemsOf(pruning, "pruning")) {
            m_pruners[path].push_back(readPruner(item, where));
        }
    }

    void readQuantization(const Json& json, const std::string& where)
    {
        m_recipe.workflow = classOf<Workflow>(json, where,
                                              {{"PT2EQuantizationWorkflow", Workflow::Pt2e},
                                               {"EagerQuantizationWorkflow", Workflow::Eager},
                                               {"NoQuantizationWorkflow", Workflow::None}});
        const JsonFields fields(
            json, where, {"_target_", "targets", "is_qat", "auto_filter_incompatible_linears"});
        refuseTraining(fields);
        const bool isPt2e = m_recipe.workflow == Workflow::Pt2e;
        const char* key = isPt2e ? "pt2e_backend" : "quantize_config";
        for (const auto& [item, place] : itemsOf(fields, "targets")) {
            const JsonFields entry(item, place, {"_target_", "module_path", key});
            Target& target = m_quantized.emplace_back(entry.text("module_path").value_or(""));
            const Json settings = entry.find(key) != nullptr ? *entry.find(key) : Json();
            isPt2e ? readBackend(settings, entry.where(key), target)
                   : readTorchaoConfig(settings, entry.where(key), target);
        }
        if (m_quantized.empty() && m_recipe.workflow != Workflow::None) {
            throw fields.wrongValue("targets", msg("at least one module to quantize"));
        }
    }

    void readBackend(const Json& json, const std::string& where, Target& target)
    {
        target.quantizer = classOf<Quantizer>(json, where,
                                              {{"X86InductorBackend", Quantizer::X86Inductor},
                                               {"XNNPACKPT2EBackend", Quantizer::Xnnpack}});
        const JsonFields fields(
            json, where, {"_target_", "is_dynamic", "is_qat", "reduce_range", "is_per_channel"});
        refuseTraining(fields);
        target.scheme =
            fields.flag("is_dynamic").value_or(false) ? Scheme::Int8Dynamic : Scheme::Int8Static;
        if (const std::optional<bool> reduced = fields.flag("reduce_range")) {
            m_recipe.reduceRange = *reduced;
        } else if (target.quantizer == Quantizer::X86Inductor) {
            m_job.note(msg("The configuration states no reduce_range. VersatIL would use the full "
                           "range, which saturates without VNNI; Bitpress reduces it."));
        }
        if (!fields.flag("is_per_channel").value_or(true)) {
            m_job.note(msg("Weights get a scale for each channel, whatever is_per_channel says."));
        }
    }

    void settle(const Layer& layer, int64_t weightRank, Tick& tick) const
    {
        const Target* module = findTarget(m_modules, layer.modulePath);
        const Target* quantized = findTarget(m_quantized, layer.modulePath);
        tick.ticked = module != nullptr || quantized != nullptr;
        const bool isStatic = quantized != nullptr && quantized->scheme == Scheme::Int8Static;
        // Except under static int8, VersatIL quantizes linear layers alone.
        const bool takesScheme =
            isStatic || (quantized != nullptr && layer.kind == LayerKind::Linear);
        tick.settings = takesScheme ? quantized->settings() : Target{.scheme = Scheme::None};
        if (!isStatic && (module == nullptr || module->foldBatchNorm == false)) {
            tick.settings.foldBatchNorm = false;
        }
        if (module == nullptr || !m_pruners.contains(module->modulePath)) {
            return;
        }
        const std::string type =
            weightRank > 2 ? "conv" + std::to_string(weightRank - 2) + "d" : "linear";
        for (const auto& [step, types] : m_pruners.at(module->modulePath)) {
            if (types.empty() || std::ranges::count(types, type) > 0) {
                tick.settings.pruning.push_back(step);
            }
        }
    }

    void warnOfSplitRankings() const
    {
        for (const Target& module : m_modules) {
            const auto parts = std::ranges::count_if(m_recipe.targets, [&](const Target& target) {
                return pathIsWithin(target.modulePath, module.modulePath) &&
                       std::ranges::count(target.pruning, PruningStep::Method::Magnitude,
                                          &PruningStep::method) > 0;
            });
            if (parts > 1) {
                m_job.warn(msg("%1 becomes %2 targets with different settings, so its weights are "
                               "ranked for pruning within each of them, not across all.")
                               .with(displayPath(module.modulePath), parts));
            }
        }
    }

    const Job& m_job;
    /// VersatIL has no setting for repairs, so an imported recipe gets only the two simplest.
    Recipe m_recipe{.repairs = {biasCorrection(), normSmoothing()}};
    const Backend* m_backend = pytorchBackend();
    /// The modules to prepare and prune, their pruners by path, and the modules to quantize.
    std::vector<Target> m_modules;
    std::map<std::string, std::vector<ForeignPruner>> m_pruners;
    std::vector<Target> m_quantized;
};

} // namespace

LoadedRecipe importVersatilRecipe(const fs::path& file, const Model& model, const ModuleTree& tree,
                                  const Job& job)
{
    return RecipeImporter(file, job).merge(model, tree);
}

} // namespace bitpress
