#include "engine/importers/onnx/values.h"

#include "engine/formats/onnx_file.h"

namespace bitpress::importing {

bool Value::isPlain() const
{
    const std::optional<DType> own = dtypeOfOnnx(type);
    return own && !isComplex(*own) && sizes && !otherType.has_optional_type();
}

DType Value::dtype() const
{
    const DType own = carrierOfOnnx(type);
    return own == DType::Float16 || own == DType::BFloat16 ? DType::Float32 : own;
}

const Sizes& Value::shape() const
{
    if (!sizes) {
        throw NoForm();
    }
    return *sizes;
}

int64_t Value::axis(int64_t given) const
{
    require(given >= -rank() && given < rank());
    return given < 0 ? given + rank() : given;
}

Ref constantOf(const Tensor& tensor)
{
    return std::make_shared<Value>(
        Value{.type = onnxTypeOf(tensor.dtype()),
              .sizes = Sizes(tensor.shape().begin(), tensor.shape().end()),
              .constant = tensor});
}

Ref transposedConstant(const Value& matrix)
{
    if (!matrix.constant || matrix.rank() != 2) {
        throw NoForm();
    }
    Ref transposed = constantOf(matrix.constant->permuted({1, 0}));
    transposed->storedName = matrix.storedName;
    return transposed;
}

Ref formLike(const Ref& other, Sizes sizes)
{
    return std::make_shared<Value>(
        Value{.type = other->type, .sizes = std::move(sizes), .isFromData = other->isFromData});
}

int64_t fixedOf(const Size& size)
{
    const std::optional<int64_t> number = size.fixed();
    if (!number) {
        throw NoForm();
    }
    return *number;
}

} // namespace bitpress::importing
