#include "engine/runtime/fast_products.h"

#include "engine/runtime/dispatch.h"
#include "engine/runtime/kernel.h"

#include <ATen/ops/linear.h>

#include <dlfcn.h>

namespace bitpress {
namespace {

constexpr const char* fastLinear = "bitpress.fast_linear.default";
/// oneDNN compiles a kernel for each new shape, which only a large product repays.
constexpr int64_t fewestMultiplications = int64_t{1} << 25;

Values fastLinearKernel(const Values& arguments, const Job& /*job*/)
{
    static const auto oneDnn =
        c10::Dispatcher::singleton().findSchema({"mkldnn::_linear_pointwise", ""});
    const at::Tensor input = arguments.at(0).toTensor();
    const at::Tensor weight = arguments.at(1).toTensor();
    const auto bias = arguments.at(2).toOptional<at::Tensor>();
    if (!oneDnn || !input.is_cpu() || input.scalar_type() != at::kFloat || input.dim() < 2 ||
        weight.scalar_type() != at::kFloat || weight.dim() != 2 || !weight.is_contiguous() ||
        (bias && bias->sizes() != at::IntArrayRef{weight.size(0)}) ||
        input.numel() * weight.size(0) < fewestMultiplications) {
        return {at::linear(input, weight, bias)};
    }
    const c10::List<std::optional<at::Scalar>> noScalars;
    Values stack{input.contiguous(), weight, arguments[2], "none", noScalars, ""};
    oneDnn->callBoxed(stack);
    return stack;
}

} // namespace

Builtins productOperators()
{
    return {{fastLinear, [](const Node&) { return fastLinearKernel; }}};
}

Model withFastProducts(Model model)
{
    for (Node& node : model.graph.nodes) {
        if (node.op() == "aten.linear") {
            const Argument* bias = node.find("bias");
            node.inputs = {{"input", *node.find("input")},
                           {"weight", *node.find("weight")},
                           {"bias", bias != nullptr ? *bias : Argument{}}};
            node.target = fastLinear;
        }
    }
    return model;
}

} // namespace bitpress

// LibTorch exports the routine that sets up the kernels of its own oneDNN. If the other copy calls
// that one, it is left with its reference code, which is seven times slower.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr int ownSymbolsFirst = 0; // the sanitizers refuse the flag
#else
constexpr int ownSymbolsFirst = RTLD_DEEPBIND;
#endif

/// Takes the place of BLAS's float product in our programs, so that LibTorch's go to oneDNN's.
/// OpenBLAS's threads spin while they wait for each other, which makes a small product fifty times
/// as slow once another program takes a core. libbitpress.so does not export this.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void sgemm_(const char* transposesA, const char* transposesB, const int* m, const int* n,
                       const int* k, const float* alpha, const float* a, const int* strideOfA,
                       const float* b, const int* strideOfB, const float* beta, float* c,
                       const int* strideOfC)
{
    using RowMajor = int(char, char, int64_t, int64_t, int64_t, float, const float*, int64_t,
                         const float*, int64_t, float, float*, int64_t);
    // LibTorch hides its own copy. conda-forge's comes with this one; other builds have MKL.
    static void* const library = dlopen("libdnnl.so.3", RTLD_LAZY | RTLD_LOCAL | ownSymbolsFirst);
    static const auto oneDnn =
        reinterpret_cast<RowMajor*>(library != nullptr ? dlsym(library, "dnnl_sgemm") : nullptr);
    static const auto blas = reinterpret_cast<decltype(&sgemm_)>(dlsym(RTLD_NEXT, "sgemm_"));
    // BLAS is column-major, so the operands change places. oneDNN returns 0 for success.
    if (oneDnn == nullptr || oneDnn(*transposesB, *transposesA, *n, *m, *k, *alpha, b, *strideOfB,
                                    a, *strideOfA, *beta, c, *strideOfC) != 0) {
        blas(transposesA, transposesB, m, n, k, alpha, a, strideOfA, b, strideOfB, beta, c,
             strideOfC);
    }
}
