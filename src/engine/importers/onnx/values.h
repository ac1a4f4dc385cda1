#pragma once

#include "engine/formats/onnx_tensors.h"
#include "engine/importers/onnx/sizes.h"

#include <stdexcept>

namespace bitpress::importing {

/// This use of an operator has no form of ours, so its node is kept as it is.
struct NoForm : std::invalid_argument {
    NoForm() : std::invalid_argument("") {}
};

inline void require(bool holds)
{
    if (!holds) {
        throw NoForm();
    }
}

/// One element of a small integer tensor that is computed from sizes, such as a new shape.
struct Number {
    Number(int64_t number = 0) : size(number), argument{number} {}
    Number(Size known, Argument given) : size(std::move(known)), argument(std::move(given)) {}

    Size size;
    /// A literal, or the graph's scalar.
    Argument argument;
};

using Numbers = std::vector<Number>;

struct KeptNode;

/// What is known of an ONNX value. A constant or a list of numbers becomes a tensor of the graph
/// only when an operator needs one.
struct Value {
    /// A TensorProto::DataType; 0 if the value is no tensor.
    int type = 0;
    /// Unset if the rank is unknown.
    std::optional<Sizes> sizes;
    /// The whole type of a value that is no tensor.
    onnx::TypeProto otherType;
    /// Whether the inputs' values decide it, and not only their sizes.
    bool isFromData = false;

    std::optional<Tensor> constant;
    std::optional<Numbers> numbers;
    /// An initializer of a type that is no `DType`.
    std::shared_ptr<const OnnxTensor> foreignConstant;
    /// An initializer's name in the file.
    std::string storedName;

    /// The graph's tensor, in which float16 is widened; and the same in the value's own type.
    std::string tensor;
    std::string exactTensor;
    /// The kept node that writes it, if it is not `isPlain`.
    std::shared_ptr<const KeptNode> writer;

    /// Whether our operators can take it: a tensor of known rank, whose type is a `DType`.
    bool isPlain() const;
    /// The type that our operators compute it in.
    DType dtype() const;
    /// These throw NoForm unless the rank is known. A negative axis counts from the end.
    const Sizes& shape() const;
    int64_t rank() const { return std::ssize(shape()); }
    int64_t axis(int64_t given) const;
    const Size& size(int64_t given) const { return shape()[axis(given)]; }
};

using Ref = std::shared_ptr<Value>;

/// The results of a node, in order.
struct Refs : std::vector<Ref> {
    using vector::vector;
    Refs(Ref single) : vector{std::move(single)} {}
};

Ref constantOf(const Tensor& tensor);
/// A view of a constant matrix, under the same name.
Ref transposedConstant(const Value& matrix);
/// A value of the same type, with other sizes and no content yet.
Ref formLike(const Ref& other, Sizes sizes);
/// Throws NoForm unless the size is fixed.
int64_t fixedOf(const Size& size);

} // namespace bitpress::importing
