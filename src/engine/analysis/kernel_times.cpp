#include "engine/analysis/kernel_times.h"

#include "engine/core/text.h"
#include "engine/formats/onnx_outline.h"
#include "engine/runtime/interpreter.h"
#include "engine/runtime/onnx_model.h"

#include <algorithm>
#include <chrono>

namespace bitpress {
namespace {

constexpr int profiledCalls = 7; // the median ignores the slow first call
constexpr double shareWorthNaming = 0.15;

KernelKind kindOf(const std::string& type)
{
    static const std::vector<std::pair<KernelKind, std::set<std::string>>> kinds{
        {KernelKind::IntegerProduct,
         {"QLinearConv", "QGemm", "QLinearMatMul", "MatMulInteger", "MatMulIntegerToFloat",
          "DynamicQuantizeMatMul", "ConvInteger", "MatMulNBits", "QAttention"}},
        {KernelKind::FloatProduct,
         {"Conv",
          "FusedConv",
          "NhwcFusedConv",
          "ConvTranspose",
          "Gemm",
          "FusedGemm",
          "MatMul",
          "FusedMatMul",
          "Attention",
          "MultiHeadAttention",
          "GroupQueryAttention",
          "Einsum",
          "conv1d",
          "conv2d",
          "conv3d",
          "convolution",
          "conv_transpose1d",
          "conv_transpose2d",
          "linear",
          "addmm",
          "mm",
          "bmm",
          "matmul",
          "einsum",
          "scaled_dot_product_attention"}},
        {KernelKind::Conversion,
         {"QuantizeLinear", "DequantizeLinear", "DynamicQuantizeLinear", "Cast", "to", "_to_copy"}},
        {KernelKind::Movement,
         {"Transpose", "ReorderInput", "ReorderOutput", "Reshape", "Concat",    "Slice",
          "Split",     "Expand",       "Gather",        "Pad",     "transpose", "permute",
          "reshape",   "view",         "contiguous",    "clone",   "cat",       "slice",
          "split",     "expand",       "embedding",     "pad"}}};
    const auto found =
        std::ranges::find_if(kinds, [&](const auto& kind) { return kind.second.contains(type); });
    return found == kinds.end() ? KernelKind::Other : found->first;
}

/// Gathers each operation's times over the calls.
class Recorder {
public:
    void add(const std::string& name, const std::optional<std::string>& module,
             const std::string& type, double milliseconds)
    {
        const auto [entry, isNew] = m_indexOfName.try_emplace(name, m_times.size());
        if (isNew) {
            m_profile.kernels.push_back({module, type, kindOf(type)});
            m_times.emplace_back();
        }
        m_times[entry->second].push_back(milliseconds);
    }

    Profile result()
    {
        for (size_t i = 0; i < m_times.size(); ++i) {
            m_profile.kernels[i].milliseconds = medianOf(m_times[i]).value;
        }
        return m_profile;
    }

private:
    Profile m_profile;
    std::map<std::string, size_t> m_indexOfName;
    std::vector<std::vector<double>> m_times;
};

std::string costliestTypes(const Profile& profile, KernelKind kind)
{
    std::map<std::string, double> times;
    for (const KernelTime& kernel : profile.kernels) {
        if (kernel.kind == kind) {
            times[kernel.type] += kernel.milliseconds;
        }
    }
    std::vector<std::string> types;
    types.reserve(times.size());
    for (const auto& [type, milliseconds] : times) {
        types.push_back(type);
    }
    std::ranges::sort(types, std::greater(), [&](const std::string& type) { return times[type]; });
    types.resize(std::min<size_t>(types.size(), 3));
    return join(types);
}

} // namespace

const Choices<KernelKind>& kernelKinds()
{
    static const Choices<KernelKind> all{{"integer_product", KernelKind::IntegerProduct},
                                         {"float_product", KernelKind::FloatProduct},
                                         {"conversion", KernelKind::Conversion},
                                         {"movement", KernelKind::Movement},
                                         {"other", KernelKind::Other}};
    return all;
}

Message describe(KernelKind kind)
{
    switch (kind) {
    case KernelKind::IntegerProduct:
        return msg("Products in integers");
    case KernelKind::FloatProduct:
        return msg("Products in float");
    case KernelKind::Conversion:
        return msg("Converting between types");
    case KernelKind::Movement:
        return msg("Moving data");
    case KernelKind::Other:
        break;
    }
    return msg("Other operators");
}

double Profile::milliseconds(std::optional<KernelKind> kind) const
{
    double sum = 0;
    for (const KernelTime& kernel : kernels) {
        sum += kernel.kind == kind.value_or(kernel.kind) ? kernel.milliseconds : 0;
    }
    return sum;
}

std::vector<std::string> Profile::floatFallbacks(const SizeBreakdown& sizeBreakdown) const
{
    std::set<std::string> settled;
    for (const KernelTime& kernel : kernels) {
        if (kernel.kind == KernelKind::IntegerProduct) {
            settled.insert(kernel.module.value_or(""));
        }
    }
    std::vector<std::string> modules;
    for (const KernelTime& kernel : kernels) {
        const auto layer =
            kernel.module ? sizeBreakdown.layers.find(*kernel.module) : sizeBreakdown.layers.end();
        if (kernel.kind == KernelKind::FloatProduct && layer != sizeBreakdown.layers.end() &&
            layer->second.quantized && settled.insert(layer->first).second) {
            modules.push_back(layer->first);
        }
    }
    return modules;
}

std::vector<Message> Profile::explanations(const SizeBreakdown& sizeBreakdown) const
{
    if (std::ranges::none_of(sizeBreakdown.layers,
                             [](auto& layer) { return layer.second.quantized; })) {
        return {};
    }
    std::vector<std::string> byDesign;
    std::vector<std::string> fellBack;
    for (const std::string& module : floatFallbacks(sizeBreakdown)) {
        (sizeBreakdown.layers.at(module).weightsOnly ? byDesign : fellBack)
            .push_back(displayPath(module));
    }
    std::vector<Message> found;
    if (!fellBack.empty()) {
        found.push_back(msg("These layers fell back to float, for want of an integer kernel: %1.")
                            .with(joinSome(fellBack)));
    }
    if (!byDesign.empty()) {
        found.push_back(msg("Only the weights of these layers are quantized, so they are smaller, "
                            "but multiply in float: %1.")
                            .with(joinSome(byDesign)));
    }
    for (const auto& [name, kind] : kernelKinds()) {
        const double share = milliseconds(kind) / milliseconds();
        if (kind != KernelKind::IntegerProduct && share >= shareWorthNaming) {
            found.push_back(msg("%1: %2% of the time (%3).")
                                .with(describe(kind), formatFixed(100 * share, 0),
                                      costliestTypes(*this, kind)));
        }
    }
    if (found.empty() && milliseconds() > 0) {
        found.push_back(
            msg("Integer kernels take %1% of the time; nothing else holds it back much.")
                .with(formatFixed(100 * milliseconds(KernelKind::IntegerProduct) / milliseconds(),
                                  0)));
    }
    return found;
}

Profile profileOnnx(const fs::path& file, const OnnxOutline& outline,
                    const std::vector<Tensor>& inputs, const Job& job)
{
    Recorder recorder;
    for (const auto& [name, type, microseconds] :
         profileOnnxCalls(file, inputs, profiledCalls, job)) {
        recorder.add(name, outline.originOf(name, type), type, microseconds / 1000);
    }
    return recorder.result();
}

Profile profileGraph(Interpreter& interpreter, const Model& model,
                     const std::vector<Tensor>& inputs, const Job& job)
{
    using Clock = std::chrono::steady_clock;
    const DataFlow flow(model.graph);
    Recorder recorder;
    for (int call = 0; call < profiledCalls; ++call) {
        Clock::time_point start = Clock::now();
        interpreter.runWatched(inputs, job, [&](const std::string& value, const Tensor&) {
            const std::chrono::duration<double, std::milli> spent = Clock::now() - start;
            if (const Node* node = flow.producer(value)) {
                recorder.add(value, node->modulePath(), split(node->op(), '.').back(),
                             spent.count());
            }
            start = Clock::now();
        });
    }
    interpreter.parkThreads(job);
    return recorder.result();
}

} // namespace bitpress
