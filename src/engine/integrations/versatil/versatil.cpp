#include "engine/integrations/versatil/versatil.h"

#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/checkpoint/checkpoint.h"
#include "engine/formats/containment.h"
#include "engine/integrations/versatil/policy_files.h"
#include "engine/integrations/versatil/recipe_import.h"
#include "engine/integrations/versatil/run.h"
#include "engine/integrations/versatil/store_source.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

/// The configuration of the class that VersatIL would have quantized with; null if it has none.
Json pt2eBackendOf(const Plan& plan)
{
    if (plan.backend->info().extension() == "onnx" || plan.workflow != Workflow::Pt2e) {
        return nullptr;
    }
    const std::string package = "versatil.quantization.pt2e.backends.";
    Json settings{{"is_dynamic", !plan.needsCalibration()}, {"is_qat", false}};
    settings.update(
        plan.quantizers.contains(Quantizer::Xnnpack)
            ? Json{{"_target_", package + "xnnpack.XNNPACKPT2EBackend"}, {"is_per_channel", true}}
            : Json{{"_target_", package + "x86_inductor.X86InductorBackend"},
                   {"reduce_range", plan.recipe.reduceRange}});
    return settings;
}

class Versatil : public Integration {
public:
    Versatil()
        : Integration({"VersatIL",
                       msg("VersatIL run"),
                       msg("Give the Zarr store that the policy was trained on, or normalized "
                           "observations as .npz."),
                       {".yaml", ".yml"}})
    {
    }

    bool isRun(const fs::path& folder) const override
    {
        if (std::error_code ignored; !fs::is_regular_file(folder / versatilConfigFile, ignored)) {
            return false;
        }
        std::ifstream config(folder / versatilConfigFile);
        for (std::string line; std::getline(config, line);) {
            if (line.find("_target_: versatil.") != std::string::npos) {
                return true;
            }
        }
        return false;
    }

    TrainingRun readRun(const fs::path& folder) const override { return readVersatilRun(folder); }

    void requireConsent(const fs::path& folder, bool trusted) const override
    {
        requireConsentToRun(folder, trusted);
    }

    bool hasSidecars(const fs::path& folder) const override
    {
        if (!fs::exists(folder / versatilConfigFile) || !fs::exists(folder / normalizerFile)) {
            return false;
        }
        for (const char* name : {versatilConfigFile, normalizerFile, "tokenizer"}) {
            memberOf(folder, name); // refuses a link that leads out of the folder
        }
        return true;
    }

    void copySidecars(const fs::path& folder, const fs::path& bundle) const override
    {
        copyPolicyFiles(folder, bundle);
    }

    Json manifestKeys(const Checkpoint& checkpoint, const Plan& plan) const override
    {
        Json thresholds = Json::object();
        for (const ActionKey& key : checkpoint.card.actions) {
            if (key.threshold > 0) {
                thresholds[key.name] = key.threshold;
            }
        }
        return {{"normalizer_file",
                 checkpoint.sidecars.integration == this ? Json(normalizerFile) : Json()},
                {"torchao_version", nullptr},
                {"denoising_thresholds", thresholds},
                {"pt2e_backend", pt2eBackendOf(plan)}};
    }

    const Backend* usualBackend() const override { return pytorchBackend(); }

    std::unique_ptr<Dataset> openSamples(const SourceRequest& request) const override
    {
        return openPolicyStore(request);
    }

    LoadedRecipe importRecipe(const fs::path& file, const Model& model, const ModuleTree& tree,
                              const Job& job) const override
    {
        return importVersatilRecipe(file, model, tree, job);
    }
};

} // namespace

const Integration* versatil()
{
    static const Versatil instance;
    return &instance;
}

} // namespace bitpress
