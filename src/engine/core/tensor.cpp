#include "engine/core/tensor.h"

#include "engine/core/text.h"

#include <c10/util/BFloat16.h>
#include <c10/util/Half.h>
#include <c10/util/safe_numerics.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <stdexcept>

namespace bitpress {
namespace {

struct DTypeFacts {
    const char* name;
    int64_t size;
};

// In the order of DType.
constexpr std::array<DTypeFacts, 12> dtypeFacts{{
    {"bool", 1},
    {"uint8", 1},
    {"int8", 1},
    {"int16", 2},
    {"int32", 4},
    {"int64", 8},
    {"float16", 2},
    {"bfloat16", 2},
    {"float32", 4},
    {"float64", 8},
    {"complex64", 8},
    {"complex128", 16},
}};

/// Returns a * b + c, and throws on overflow or a negative operand, since sizes come from files.
int64_t checkedMultiplyAdd(int64_t a, int64_t b, int64_t c = 0)
{
    int64_t result = 0;
    if (a < 0 || b < 0 || c < 0 || c10::mul_overflows(a, b, &result) ||
        c10::add_overflows(result, c, &result)) {
        throw std::out_of_range("a tensor has an impossible size");
    }
    return result;
}

/// The number of storage elements from a view's first element to its last, inclusive.
int64_t spanOf(const Shape& shape, const Shape& strides)
{
    int64_t span = 1;
    for (size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == 0) {
            return 0;
        }
        span = checkedMultiplyAdd(shape[axis] - 1, strides[axis], span);
    }
    return span;
}

template <typename Visitor>
void visitType(DType dtype, const Visitor& visit)
{
    switch (dtype) {
    case DType::Bool:
        return visit(bool{});
    case DType::UInt8:
        return visit(uint8_t{});
    case DType::Int8:
        return visit(int8_t{});
    case DType::Int16:
        return visit(int16_t{});
    case DType::Int32:
        return visit(int32_t{});
    case DType::Int64:
        return visit(int64_t{});
    case DType::Float16:
        return visit(c10::Half{});
    case DType::BFloat16:
        return visit(c10::BFloat16{});
    case DType::Float32:
        return visit(float{});
    case DType::Float64:
        return visit(double{});
    case DType::Complex64:
    case DType::Complex128:
        throw std::invalid_argument("complex values cannot be converted");
    }
}

/// A static_cast, except that NaN and floats outside an integer type's range give its minimum.
template <typename To, typename From>
To converted(From value)
{
    if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To> &&
                  !std::is_same_v<To, bool>) {
        using Range = std::numeric_limits<To>;
        if (!(value > static_cast<double>(Range::min()) - 1 &&
              value < static_cast<double>(Range::max()) + 1)) {
            return Range::min();
        }
    }
    return static_cast<To>(value);
}

/// Copies a strided matrix to contiguous memory, in tiles so that a transposed source stays in the
/// cache. `steps` are the source's strides in bytes.
template <int64_t Size>
void copyMatrix(const std::byte* from, std::array<int64_t, 2> shape, std::array<int64_t, 2> steps,
                std::byte* to)
{
    constexpr int64_t tile = 64;
    const auto [rows, columns] = shape;
    for (int64_t top = 0; top < rows; top += tile) {
        for (int64_t left = 0; left < columns; left += tile) {
            const int64_t right = std::min(left + tile, columns);
            for (int64_t row = top; row < std::min(top + tile, rows); ++row) {
                for (int64_t column = left; column < right; ++column) {
                    std::memcpy(to + (((row * columns) + column) * Size),
                                from + (row * steps[0]) + (column * steps[1]), Size);
                }
            }
        }
    }
}

void copyStrided(const Tensor& source, int64_t axis, const std::byte* from, std::byte*& to)
{
    const int64_t size = sizeOf(source.dtype());
    const Shape& shape = source.shape();
    const int64_t step = source.strides()[axis] * size;
    if (axis + 2 < source.rank()) {
        for (int64_t i = 0; i < shape[axis]; ++i) {
            copyStrided(source, axis + 1, from + (i * step), to);
        }
        return;
    }
    constexpr std::array bySize{copyMatrix<1>, copyMatrix<2>, copyMatrix<4>, copyMatrix<8>,
                                copyMatrix<16>};
    const int64_t rows = source.rank() > 1 ? shape[axis] : 1;
    bySize.at(std::countr_zero(static_cast<uint64_t>(size)))(
        from, {rows, shape.back()}, {step, source.strides().back() * size}, to);
    to += rows * shape.back() * size;
}

} // namespace

std::string nameOf(DType dtype)
{
    return dtypeFacts.at(static_cast<size_t>(dtype)).name;
}

std::optional<DType> dtypeNamed(std::string_view name)
{
    const auto* found = std::ranges::find(dtypeFacts, name, &DTypeFacts::name);
    return found == dtypeFacts.end()
               ? std::nullopt
               : std::optional(static_cast<DType>(found - dtypeFacts.begin()));
}

int64_t sizeOf(DType dtype)
{
    return dtypeFacts.at(static_cast<size_t>(dtype)).size;
}

bool isFloating(DType dtype)
{
    return dtype >= DType::Float16 && dtype <= DType::Float64;
}

std::string formatShape(const Shape& shape)
{
    std::vector<std::string> sizes;
    for (const int64_t size : shape) {
        sizes.push_back(std::to_string(size));
    }
    return "[" + join(sizes) + "]";
}

int64_t countOf(const Shape& shape)
{
    int64_t total = 1;
    for (const int64_t size : shape) {
        total = checkedMultiplyAdd(total, size);
    }
    return total;
}

Shape contiguousStrides(const Shape& shape)
{
    Shape strides(shape.size(), 1);
    for (size_t axis = shape.size(); axis > 1; --axis) {
        strides[axis - 2] =
            checkedMultiplyAdd(strides[axis - 1], std::max<int64_t>(shape[axis - 1], 1));
    }
    return strides;
}

Tensor::Tensor(DType dtype, Shape shape)
    : m_dtype(dtype), m_shape(std::move(shape)), m_strides(contiguousStrides(m_shape)),
      m_storage(Storage::allocate(checkedMultiplyAdd(count(), sizeOf(dtype))))
{
}

Tensor::Tensor(DType dtype, Shape shape, Shape strides, int64_t offset, Storage storage)
    : m_dtype(dtype), m_shape(std::move(shape)), m_strides(std::move(strides)), m_offset(offset),
      m_storage(std::move(storage))
{
    if (m_shape.size() != m_strides.size()) {
        throw std::out_of_range("a tensor's sizes and strides differ in number");
    }
    if (checkedMultiplyAdd(count(), sizeOf(dtype)) == 0) {
        m_offset = 0;
        m_strides = contiguousStrides(m_shape);
        return;
    }
    for (size_t axis = 0; axis < m_shape.size(); ++axis) {
        // `spanOf` ignores axes of length 1, but their byte strides must not overflow either.
        checkedMultiplyAdd(m_strides[axis], sizeOf(dtype));
    }
    const int64_t end = checkedMultiplyAdd(spanOf(m_shape, m_strides), 1, offset);
    if (static_cast<size_t>(checkedMultiplyAdd(end, sizeOf(dtype))) > m_storage.size) {
        throw std::out_of_range("a tensor is larger than its data");
    }
}

Tensor Tensor::concatenate(const std::vector<Tensor>& parts)
{
    Shape shape = parts.at(0).shape();
    shape.at(0) = 0;
    for (const Tensor& part : parts) {
        if (part.dtype() != parts[0].dtype() || part.rank() != parts[0].rank() ||
            !std::equal(shape.begin() + 1, shape.end(), part.shape().begin() + 1)) {
            throw std::invalid_argument("tensors of different shapes cannot be joined");
        }
        shape[0] += part.shape()[0];
    }
    Tensor result(parts[0].dtype(), shape);
    std::byte* to = result.m_storage.data;
    for (const Tensor& part : parts) {
        const Storage bytes = part.contiguous().extent();
        to = std::copy_n(bytes.data, bytes.size, to);
    }
    return result;
}

bool Tensor::isContiguous() const
{
    const Shape expected = contiguousStrides(m_shape);
    for (size_t axis = 0; axis < m_shape.size(); ++axis) {
        if (m_shape[axis] > 1 && m_strides[axis] != expected[axis]) {
            return count() == 0;
        }
    }
    return true;
}

Storage Tensor::extent() const
{
    return m_storage.part(m_offset * sizeOf(m_dtype), spanOf(m_shape, m_strides) * sizeOf(m_dtype));
}

bool Tensor::overlaps(const Tensor& other) const
{
    if (m_storage.data != other.m_storage.data) {
        return false;
    }
    const Storage a = extent();
    const Storage b = other.extent();
    return a.data < b.data + b.size && b.data < a.data + a.size;
}

Tensor Tensor::rows(int64_t first, int64_t length) const
{
    if (first < 0 || length < 0 || first + length > m_shape.at(0)) {
        throw std::out_of_range("rows outside a tensor");
    }
    Shape shape = m_shape;
    shape[0] = length;
    return {m_dtype, shape, m_strides, m_offset + (first * m_strides[0]), m_storage};
}

Tensor Tensor::permuted(const std::vector<int>& axes) const
{
    Shape shape;
    Shape strides;
    for (const int axis : axes) {
        shape.push_back(m_shape.at(axis));
        strides.push_back(m_strides.at(axis));
    }
    return {m_dtype, shape, strides, m_offset, m_storage};
}

Tensor Tensor::reshaped(Shape shape) const
{
    Shape strides = contiguousStrides(shape);
    Tensor result(m_dtype, std::move(shape), std::move(strides), 0, contiguous().extent());
    result.requireCount(count());
    return result;
}

Tensor Tensor::clone() const
{
    Tensor result(m_dtype, m_shape);
    const Storage bytes = extent();
    std::byte* to = result.m_storage.data;
    if (isContiguous()) {
        std::copy_n(bytes.data, bytes.size, to);
    } else {
        copyStrided(*this, 0, bytes.data, to);
    }
    return result;
}

Tensor Tensor::as(DType dtype) const
{
    Tensor source = contiguous();
    if (dtype == m_dtype) {
        return source;
    }
    Tensor result(dtype, m_shape);
    const Storage from = source.extent();
    visitType(m_dtype, [&]<typename From>(From) {
        visitType(dtype, [&]<typename To>(To) {
            auto* to = reinterpret_cast<To*>(result.m_storage.data);
            for (size_t at = 0; at < from.size; at += sizeof(From)) {
                // A stored bool may hold any byte value, so it is read as uint8.
                std::conditional_t<std::is_same_v<From, bool>, uint8_t, From> value{};
                // Arrays inside a zip may be unaligned.
                std::memcpy(static_cast<void*>(&value), from.data + at, sizeof(From));
                if constexpr (std::is_same_v<From, bool>) {
                    *to++ = converted<To>(value != 0 ? 1.0F : 0.0F);
                } else if constexpr (std::is_class_v<From> || std::is_class_v<To>) {
                    *to++ = converted<To>(static_cast<float>(value));
                } else {
                    *to++ = converted<To>(+value);
                }
            }
        });
    });
    return result;
}

void Tensor::requireLayout(DType dtype) const
{
    if (dtype != m_dtype || !isContiguous()) {
        throw std::logic_error("a contiguous " + nameOf(dtype) + " tensor was expected");
    }
}

void Tensor::requireCount(size_t expected) const
{
    if (static_cast<size_t>(count()) != expected) {
        throw std::logic_error("a shape does not fit its number of values");
    }
}

} // namespace bitpress
