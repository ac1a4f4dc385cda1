#pragma once

#include "engine/analysis/size_breakdown.h"

namespace bitpress {

class Interpreter;

enum class KernelKind { IntegerProduct, FloatProduct, Conversion, Movement, Other };

/// The kernel kinds, with their names in JSON.
const Choices<KernelKind>& kernelKinds();
Message describe(KernelKind kind);

struct KernelTime {
    /// Nothing for an operation that the runtime added.
    std::optional<std::string> module;
    std::string type;
    KernelKind kind = KernelKind::Other;
    /// The median over the profiled calls.
    double milliseconds = 0;
};

/// One call's operations, in the order that they ran.
struct Profile {
    std::vector<KernelTime> kernels;

    double milliseconds(std::optional<KernelKind> kind = {}) const;
    /// The modules that are stored in integers, but multiplied in float.
    std::vector<std::string> floatFallbacks(const SizeBreakdown& sizeBreakdown) const;
    /// Explains the time that integer kernels do not shorten, starting with float fallbacks.
    std::vector<Message> explanations(const SizeBreakdown& sizeBreakdown) const;
};

/// Profiles the file with ONNX Runtime's own profiler, after its graph optimizations.
Profile profileOnnx(const fs::path& file, const OnnxOutline& outline,
                    const std::vector<Tensor>& inputs, const Job& job);
/// Times each of LibTorch's operators. `model` must be the one that `interpreter` runs.
Profile profileGraph(Interpreter& interpreter, const Model& model,
                     const std::vector<Tensor>& inputs, const Job& job);

} // namespace bitpress
