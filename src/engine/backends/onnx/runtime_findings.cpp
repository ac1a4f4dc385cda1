#include "engine/backends/onnx/runtime_findings.h"

#include "engine/backends/onnx/optimum_layout.h"
#include "engine/core/text.h"
#include "engine/runtime/onnx_model.h"

#include <algorithm>

namespace bitpress {
namespace {

constexpr size_t operatorsToName = 3;

std::vector<std::string> costliestTypes(const std::vector<ProfiledOperation>& operations)
{
    std::map<std::string, double> byType;
    double total = 0;
    for (const auto& [name, type, microseconds] : operations) {
        byType[type] += microseconds;
        total += microseconds;
    }
    std::vector<std::pair<std::string, double>> ranked(byType.begin(), byType.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, double>::second);
    std::vector<std::string> names;
    for (const auto& [type, microseconds] :
         std::span(ranked).first(std::min(operatorsToName, ranked.size()))) {
        names.push_back(type + " " + formatFixed(100 * microseconds / std::max(total, 1.0), 0) +
                        "%");
    }
    return names;
}

} // namespace

RuntimeFindings examineOnnx(const Model& quantized, const Plan& plan, const fs::path& file,
                            const std::vector<Tensor>& example, const Job& job)
{
    static const std::set<std::string> integerTypes{"QLinearConv", "QGemm", "QLinearMatMul",
                                                    "MatMulIntegerToFloat"};
    const std::vector<ProfiledOperation> running = profileOnnxCalls(file, example, 1, job);
    std::map<std::string, std::string> written;
    for (OnnxGraph& graph : lowerToFiles(quantized, plan.recipe, job)) {
        written.merge(graph.layerOperations);
    }

    std::set<std::string> onIntegers;
    for (const ProfiledOperation& operation : running) {
        if (integerTypes.contains(operation.type)) {
            onIntegers.insert(operation.name);
        }
    }

    RuntimeFindings findings{.costliest = costliestTypes(running)};
    for (const PlannedLayer& planned : plan.layers) {
        const auto operation = written.find(planned.layer.node);
        if (!plan.runsOnInt8Kernel(planned) || operation == written.end()) {
            continue;
        }
        const auto fused = onIntegers.lower_bound(operation->second);
        if (fused == onIntegers.end() || !fused->starts_with(operation->second)) {
            findings.floatModules.push_back(displayPath(planned.layer.modulePath));
        }
    }
    return findings;
}

} // namespace bitpress
