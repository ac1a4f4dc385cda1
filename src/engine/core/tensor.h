#pragma once

#include "engine/core/storage.h"

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace bitpress {

enum class DType {
    Bool,
    UInt8,
    Int8,
    Int16,
    Int32,
    Int64,
    Float16,
    BFloat16,
    Float32,
    Float64,
    Complex64,
    Complex128,
};

/// As PyTorch spells it: "float32".
std::string nameOf(DType dtype);
std::optional<DType> dtypeNamed(std::string_view name);
int64_t sizeOf(DType dtype);
bool isFloating(DType dtype);

constexpr bool isComplex(DType dtype)
{
    return dtype == DType::Complex64 || dtype == DType::Complex128;
}

template <typename T>
constexpr DType dtypeOf()
{
    if constexpr (std::is_same_v<T, float>) {
        return DType::Float32;
    } else if constexpr (std::is_same_v<T, double>) {
        return DType::Float64;
    } else if constexpr (std::is_same_v<T, int64_t>) {
        return DType::Int64;
    } else if constexpr (std::is_same_v<T, int32_t>) {
        return DType::Int32;
    } else if constexpr (std::is_same_v<T, int8_t>) {
        return DType::Int8;
    } else {
        static_assert(std::is_same_v<T, uint8_t>);
        return DType::UInt8;
    }
}

using Shape = std::vector<int64_t>;

std::string formatShape(const Shape& shape);
/// Throws std::out_of_range if a size is negative, or the product overflows.
int64_t countOf(const Shape& shape);
Shape contiguousStrides(const Shape& shape);

/// A strided view of shared bytes. It carries data between formats, runtimes and the window
/// without LibTorch's headers; runtime/aten.h converts both ways without copying.
/// Copies share their bytes, so only a tensor's creator writes to it.
class Tensor {
public:
    /// Equal for two tensors exactly when they are the same view of the same bytes.
    using Identity = std::tuple<const std::byte*, DType, Shape, Shape>;

    Tensor() = default;
    /// Allocates a contiguous tensor of zeros.
    Tensor(DType dtype, Shape shape);
    /// Strides and offset count elements. Throws std::out_of_range if the view leaves the storage.
    Tensor(DType dtype, Shape shape, Shape strides, int64_t offset, Storage storage);

    template <typename T>
    static Tensor of(const std::vector<T>& values, Shape shape)
    {
        Tensor tensor(dtypeOf<T>(), std::move(shape));
        tensor.requireCount(values.size());
        std::copy(values.begin(), values.end(), tensor.values<T>().begin());
        return tensor;
    }

    template <typename T>
    static Tensor of(const std::vector<T>& values)
    {
        return of(values, {static_cast<int64_t>(values.size())});
    }

    /// Joins tensors of one type and trailing shape along the first axis.
    static Tensor concatenate(const std::vector<Tensor>& parts);

    DType dtype() const { return m_dtype; }
    const Shape& shape() const { return m_shape; }
    const Shape& strides() const { return m_strides; }
    int64_t offset() const { return m_offset; }
    const Storage& storage() const { return m_storage; }
    int64_t rank() const { return static_cast<int64_t>(m_shape.size()); }
    int64_t count() const { return countOf(m_shape); }
    int64_t byteSize() const { return count() * sizeOf(m_dtype); }
    bool isContiguous() const;

    /// The bytes from the first element to the last.
    Storage extent() const;
    bool overlaps(const Tensor& other) const;
    Identity identity() const { return {extent().data, m_dtype, m_shape, m_strides}; }

    /// The elements, without copying. Throws unless the tensor is contiguous and of type T.
    template <typename T>
    std::span<T> values() const
    {
        requireLayout(dtypeOf<T>());
        return {reinterpret_cast<T*>(extent().data), static_cast<size_t>(count())};
    }

    Tensor rows(int64_t first, int64_t length) const;
    Tensor permuted(const std::vector<int>& axes) const;
    Tensor reshaped(Shape shape) const;
    /// A contiguous deep copy.
    Tensor clone() const;
    Tensor contiguous() const { return isContiguous() ? *this : clone(); }
    /// Converts to a contiguous `dtype` tensor as a C++ cast does. Throws for complex types.
    Tensor as(DType dtype) const;

private:
    void requireLayout(DType dtype) const;
    void requireCount(size_t expected) const;

    DType m_dtype = DType::Float32;
    Shape m_shape{0};
    Shape m_strides{1};
    int64_t m_offset = 0;
    Storage m_storage;
};

} // namespace bitpress
