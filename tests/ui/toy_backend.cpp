// A backend that nothing else knows of. Its file is an ONNX model behind a line of its own.

#include "engine/backends/onnx/onnx_backend.h"
#include "engine/core/scratch_folder.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"

namespace bitpress {
namespace {

constexpr std::string_view toyHeader = "toy model\n";

class ToyBackend : public Backend {
public:
    ToyBackend() : Backend({"toy", Message::verbatim("Toy runtime"), "toy_format", "toy_runtime"})
    {
    }

    Capabilities capabilities(const Plan& /*plan*/) const override
    {
        return {.weightOnlyLayers = true, .noiseAsInputs = true};
    }

    std::optional<Delegation> write(const Model& model, const ModelCard& card, const Plan& plan,
                                    const fs::path& file, const Job& job) const override
    {
        onnxBackend()->write(model, card, plan, file, job);
        writeFile(file, std::string(toyHeader) + readFile(file));
        return std::nullopt;
    }

    std::string loadingExample() const override { return "# Skip the first line.\n"; }

    Deployment load(const fs::path& file, const Job& job) const override
    {
        const ScratchFolder scratch;
        writeFile(scratch.path() / "inner.onnx", readFile(file).substr(toyHeader.size()));
        return onnxBackend()->load(scratch.path() / "inner.onnx", job);
    }
};

const ToyBackend toyBackend;
[[maybe_unused]] const auto& toyBackendEntry = backends().emplace_back("toy", &toyBackend);

} // namespace
} // namespace bitpress
