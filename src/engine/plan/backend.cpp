#include "engine/plan/backend.h"

#include "engine/core/installation.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_references.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/state.h"

namespace bitpress {

int64_t Backend::sizeOf(const Model& model, const ModelCard& card, const Plan& plan,
                        const Job& job) const
{
    const ScratchFolder scratch;
    const fs::path file = scratch.path() / plan.artifactName();
    write(model, card, plan, file, job);
    return sizeOfArtifact(file);
}

std::string Backend::fileName(const Plan& plan) const
{
    return plan.recipe.layout->modelFile(info().extension());
}

std::string Backend::loadingExample() const
{
    return readFile(resourceFolder() / "loaders" / ("load_" + info().name + ".py"));
}

Deployment Backend::loadOn(const std::shared_ptr<Bridge>& /*device*/, const fs::path& /*file*/,
                           const std::vector<Tensor>& /*example*/, const Job& /*job*/) const
{
    throw inputError(msg("%1 cannot run on a device.").with(info().title),
                     msg("Choose another format, or leave out the device."));
}

Deployment Backend::loadForeign(const fs::path& file, bool /*trustCode*/, const Job& job) const
{
    return load(file, job);
}

std::optional<Model> Backend::readGraph(const fs::path& /*file*/, const Job& /*job*/) const
{
    return std::nullopt;
}

void Backend::requireOneShot(const Model& model, const Plan& plan, const std::string& runtime)
{
    if (plan.generates) {
        throw inputError(
            msg("Bitpress does not write a model that generates for %1.").with(runtime),
            msg("Export as ONNX or GGUF."));
    }
    if (const std::vector<std::string> state = signatureWithState(model).state; !state.empty()) {
        throw inputError(msg("The model keeps state in %1, which %2 would take for a constant.")
                             .with(joinSome(state), runtime),
                         msg("Pass the state as inputs and outputs, or export as ONNX."));
    }
}

const Backend* defaultBackend()
{
    return backends().front().second;
}

fs::path weightsOfIr(const fs::path& xml)
{
    return fs::path(xml).replace_extension(".bin");
}

int64_t sizeOfArtifact(const fs::path& file)
{
    std::set<fs::path> files;
    for (const fs::path& graph : graphFilesOf(file)) {
        files.insert(graph);
        if (extensionOf(graph) == ".onnx") {
            std::ranges::copy_if(containedDataOf(graph), std::inserter(files, files.end()),
                                 [](const fs::path& data) { return fs::exists(data); });
        } else if (extensionOf(graph) == ".xml" && fs::exists(weightsOfIr(graph))) {
            files.insert(weightsOfIr(graph));
        }
    }
    uintmax_t bytes = 0;
    for (const fs::path& part : files) {
        bytes += fs::file_size(part);
    }
    return static_cast<int64_t>(bytes);
}

} // namespace bitpress
