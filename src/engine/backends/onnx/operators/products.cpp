// Linear layers and other matrix products.

#include "engine/backends/onnx/builder.h"

namespace bitpress::lowering {
namespace {

Results linear(Builder& b)
{
    const bool biasIsVector = b.node().find("bias") == nullptr || b.info("bias").rank() == 1;
    std::string product = quantizedProduct(b);
    if (product.empty() && b.info("input").rank() == 2 && b.info("weight").rank() == 2 &&
        biasIsVector) {
        const std::string result =
            b.add("Gemm", {b.tensor("input"), b.tensor("weight"), layerBias(b)},
                  {{"transB", int64_t{1}}});
        b.markLayerOperation();
        return result;
    }
    if (product.empty()) {
        product = b.add("MatMul", {b.tensor("input"), transposedWeight(b)});
        b.markLayerOperation();
    }
    return b.node().find("bias") == nullptr ? product : b.add("Add", {product, b.tensor("bias")});
}

auto matrixProduct(const char* left, const char* right)
{
    return [=](Builder& b) { return b.add("MatMul", {b.tensor(left), b.tensor(right)}); };
}

/// beta × self + alpha × left × right
auto productPlus(const char* left, const char* right)
{
    return [=](Builder& b) {
        const auto scaled = [&](const std::string& value, const char* factor) {
            return b.node().number(factor, 1) == 1 ? value
                                                   : b.add("Mul", {value, asResult(b, factor)});
        };
        const std::string product = scaled(matrixProduct(left, right)(b), "alpha");
        return b.node().number("beta", 1) == 0
                   ? product
                   : b.add("Add", {product, scaled(b.tensor("self"), "beta")});
    };
}

Results outerProduct(Builder& b)
{
    return b.add("Mul", {b.unsqueeze(asResult(b, "self"), {1}), asResult(b, "vec2")});
}

Results einsum(Builder& b)
{
    return b.add("Einsum", b.operands("tensors", b.resultInfo().dtype),
                 {{"equation", b.node().text("equation", "")}});
}

Results bilinear(Builder& b)
{
    const std::string product =
        b.add("Einsum", {b.tensor("input1"), b.tensor("weight"), b.tensor("input2")},
              {{"equation", "...i,oij,...j->...o"}});
    return b.node().find("bias") == nullptr ? product : b.add("Add", {product, b.tensor("bias")});
}

} // namespace

Lowerings products()
{
    return {
        {"aten.linear", linear},
        {"aten.matmul", matrixProduct("self", "other")},
        {"aten.mm", matrixProduct("self", "mat2")},
        {"aten.bmm", matrixProduct("self", "mat2")},
        {"aten.mv", matrixProduct("self", "vec")},
        {"aten.dot", matrixProduct("self", "tensor")},
        {"aten.outer", outerProduct},
        {"aten.addmm", productPlus("mat1", "mat2")},
        {"aten.baddbmm", productPlus("batch1", "batch2")},
        {"aten.einsum", einsum},
        {"aten.bilinear", bilinear},
    };
}

} // namespace bitpress::lowering
