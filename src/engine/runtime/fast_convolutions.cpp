#include "engine/runtime/fast_convolutions.h"

#include "engine/graph/emitter.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aliasing.h"
#include "engine/runtime/kernel.h"
#include "engine/runtime/operators.h"
#include "engine/runtime/segment.h"
#include "engine/runtime/winograd.h"

#include <algorithm>

namespace bitpress {
namespace {

// The "bitpress." prefix makes `isQdq` true, so `Program` converts each weight once and caches it.
constexpr const char* toChannelsLast = "bitpress.to_channels_last.default";
constexpr const char* arrangeForWinograd = "bitpress.arrange_for_winograd.default";
constexpr const char* convolveByWinograd = "bitpress.convolve_by_winograd.default";

constexpr int64_t smallestWinogradSide = 6;

/// Whether the operator gives the same values in any layout, and returns no view unless in place.
bool ignoresLayout(const Node& node, bool isWritten)
{
    static const std::set<std::string> operators{"_native_batch_norm_legit_no_training",
                                                 "adaptive_avg_pool2d",
                                                 "add",
                                                 "avg_pool2d",
                                                 "batch_norm",
                                                 "cat",
                                                 "clamp",
                                                 "constant_pad_nd",
                                                 "div",
                                                 "elu",
                                                 "gelu",
                                                 "group_norm",
                                                 "hardsigmoid",
                                                 "hardswish",
                                                 "hardtanh",
                                                 "leaky_relu",
                                                 "max_pool2d",
                                                 "mean",
                                                 "mish",
                                                 "mul",
                                                 "pad",
                                                 "relu",
                                                 "relu6",
                                                 "sigmoid",
                                                 "silu",
                                                 "sub",
                                                 "tanh",
                                                 "upsample_bilinear2d",
                                                 "upsample_nearest2d"};
    std::string name = node.op();
    if (name.ends_with('_')) {
        name.pop_back();
    }
    // A cast may return its input, which matters only if that is written to.
    return (node.target == "aten.to.dtype" && !isWritten) || node.target == fakeQuantize ||
           node.target == qdq::quantize || node.target == qdq::dequantize || isIdleDropout(node) ||
           (name.starts_with("aten.") && operators.contains(name.substr(5)));
}

class Rewriter {
public:
    Rewriter(const Model& model, bool mayUseWinograd)
        : m_source(model.graph), m_model(model), m_mayUseWinograd(mayUseWinograd)
    {
    }

    std::optional<Model> run()
    {
        m_model.graph.nodes.clear();
        for (size_t i = 0; i < m_source.nodes.size(); ++i) {
            Node node = m_source.nodes[i];
            if (isPlainConvolution(node)) {
                speedUp(node);
                m_relaid.insert(node.result());
            } else if (ignoresLayout(node, m_aliasing.isWritten(node.result())) &&
                       wasContiguous(node.result())) {
                if (std::ranges::any_of(node.reads(), [&](const ValueRef& value) {
                        return m_relaid.contains(value.name);
                    })) {
                    m_relaid.insert(node.result());
                }
            } else if (!readCopies(node, i)) {
                return std::nullopt;
            }
            m_model.graph.nodes.push_back(std::move(node));
        }
        return std::move(m_model);
    }

private:
    /// Whether the value was contiguous at export; later views rely on that layout.
    bool wasContiguous(const std::string& value) const
    {
        const auto info = m_source.tensors.find(value);
        return info != m_source.tensors.end() && !info->second.strides.empty() &&
               info->second.strides.back().fixed() == 1 &&
               std::ranges::is_sorted(info->second.strides, std::greater(), &Symbolic::hint);
    }

    bool isPlainConvolution(const Node& node) const
    {
        const bool forwards =
            node.target == "aten.conv2d.default" || node.target == "aten.conv2d.padding" ||
            (node.op() == "aten.convolution" && node.number("transposed", 0) == 0);
        if (!forwards || !wasContiguous(node.result())) {
            return false;
        }
        const TensorInfo& result = m_source.tensors.at(node.result());
        return result.rank() == 4 && result.dtype == DType::Float32;
    }

    bool suitsWinograd(const Node& node) const
    {
        const auto weight = m_source.tensors.find(node.valueOf("weight"));
        const Argument* padding = node.find("padding");
        const bool literal = std::ranges::all_of(
            node.reads(), [](const ValueRef& value) { return value.kind == ValueKind::Tensor; });
        if (weight == m_source.tensors.end() || !literal ||
            (padding != nullptr && padding->as<std::string>() != nullptr)) {
            return false;
        }
        Shape shape;
        for (const Symbolic& size : weight->second.sizes) {
            shape.push_back(size.fixed().value_or(0));
        }
        const auto allOnes = [&](const char* name) {
            return std::ranges::all_of(node.integers(name), [](int64_t n) { return n == 1; });
        };
        const auto isLarge = [&](size_t axis) {
            const Symbolic& side = m_source.tensors.at(node.result()).sizes[axis];
            return side.fixed().value_or(smallestWinogradSide) >= smallestWinogradSide;
        };
        return winograd::suits(shape) && allOnes("stride") && allOnes("dilation") &&
               node.integer("groups", 1) == 1 && isLarge(2) && isLarge(3);
    }

    void speedUp(Node& node)
    {
        const bool byWinograd = m_mayUseWinograd && suitsWinograd(node);
        const auto converted = [&](const char* target, const char* name) {
            return Argument::tensor(Emitter(m_model.graph, node.moduleStack)
                                        .apply(target, node.valueOf(name), {}, TensorInfo()));
        };
        if (!byWinograd) {
            node.set("weight", converted(toChannelsLast, "weight"));
            node.set("input", converted(toChannelsLast, "input"));
            return;
        }
        const Argument* bias = node.find("bias");
        node.inputs = {{"input", *node.find("input")},
                       {"weight", converted(arrangeForWinograd, "weight")},
                       {"bias", bias != nullptr ? *bias : Argument{}},
                       {"padding", integerList(node.integers("padding", {0}))}};
        node.target = convolveByWinograd;
    }

    /// Whether the node at `index` or a later one may write to the value or to an alias of it.
    bool isWrittenFrom(const std::string& value, size_t index) const
    {
        if (!m_aliasing.isWritten(value)) {
            return false;
        }
        const std::vector<std::string> family = m_aliasing.family(value);
        return std::ranges::any_of(std::span(m_source.nodes).subspan(index), [&](const Node& node) {
            return !node.subgraphs().empty() ||
                   std::ranges::find_first_of(family, effectsOf(node).written) != family.end();
        });
    }

    /// Makes the node read contiguous copies. False if an in-place write could make a copy diverge.
    bool readCopies(Node& node, size_t index)
    {
        const Effects effects = effectsOf(node);
        const bool keepsInput =
            !effects.viewed.empty() || !effects.written.empty() || !node.subgraphs().empty();
        bool safe = true;
        for (NamedArgument& input : node.inputs) {
            input.argument.renameValues([&](const std::string& value) {
                if (!m_relaid.contains(value)) {
                    return value;
                }
                safe = safe && !(keepsInput && isWrittenFrom(value, index));
                return Emitter(m_model.graph, node.moduleStack)
                    .apply("aten.contiguous.default", value);
            });
        }
        return safe;
    }

    const Graph& m_source;
    Aliasing m_aliasing{m_source};
    Model m_model;
    bool m_mayUseWinograd;
    std::set<std::string> m_relaid; ///< the values that may be channels-last
};

Values channelsLastKernel(const Values& arguments, const Job& /*job*/)
{
    return {arguments.at(0).toTensor().contiguous(c10::MemoryFormat::ChannelsLast)};
}

Values arrangingKernel(const Values& arguments, const Job& /*job*/)
{
    return {winograd::arranged(arguments.at(0).toTensor())};
}

Values winogradKernel(const Values& arguments, const Job& /*job*/)
{
    const c10::ArrayRef<c10::IValue> padding = arguments.at(3).toListRef();
    return {winograd::convolve(arguments[0].toTensor(), arguments[1].toTensor(),
                               arguments[2].toOptional<at::Tensor>(),
                               {padding.front().toInt(), padding.back().toInt()})};
}

} // namespace

Builtins convolutionOperators()
{
    return {{toChannelsLast, [](const Node&) { return channelsLastKernel; }},
            {arrangeForWinograd, [](const Node&) { return arrangingKernel; }},
            {convolveByWinograd, [](const Node&) { return winogradKernel; }}};
}

Model withFastConvolutions(const Model& model)
{
    return Rewriter(model, true).run().value_or(model);
}

Model withChannelsLast(const Model& model)
{
    return Rewriter(model, false).run().value_or(model);
}

} // namespace bitpress
