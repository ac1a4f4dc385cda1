#include "engine/formats/numpy.h"

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/formats/damage.h"

#include <algorithm>
#include <array>

namespace bitpress {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

struct NumpyType {
    std::string_view code;
    DType dtype;
};

// u2, u4 and u8 come last, so that a search by dtype finds the signed codes.
constexpr std::array<NumpyType, 12> numpyTypes{{
    {"b1", DType::Bool},
    {"u1", DType::UInt8},
    {"i1", DType::Int8},
    {"i2", DType::Int16},
    {"i4", DType::Int32},
    {"i8", DType::Int64},
    {"f2", DType::Float16},
    {"f4", DType::Float32},
    {"f8", DType::Float64},
    {"u2", DType::Int16},
    {"u4", DType::Int32},
    {"u8", DType::Int64},
}};

/// The header is a Python dict literal: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3)}
std::string headerField(std::string_view header, const std::string& key, char open, char close)
{
    const size_t start = header.find(open, header.find(':', header.find("'" + key + "'")));
    const size_t end = start == std::string_view::npos ? start : header.find(close, start + 1);
    if (end == std::string_view::npos) {
        throw std::invalid_argument("its header lacks '" + key + "'");
    }
    return std::string(header.substr(start + 1, end - start - 1));
}

Tensor byteSwapped(const Tensor& tensor)
{
    Tensor result = tensor.clone();
    const Storage bytes = result.extent();
    const int64_t size = sizeOf(tensor.dtype());
    for (std::byte* at = bytes.data; at < bytes.data + bytes.size; at += size) {
        std::reverse(at, at + size);
    }
    return result;
}

Tensor widenedAsUnsigned(const Tensor& tensor)
{
    Tensor result = tensor.as(DType::Int64);
    for (int64_t& value : result.values<int64_t>()) {
        value &= (int64_t{1} << (8 * sizeOf(tensor.dtype()))) - 1;
    }
    return result;
}

Tensor parseArray(const Storage& bytes, const std::string& name)
{
    if (!bytes.view().starts_with(magic)) {
        throw std::invalid_argument("it is not a NumPy array");
    }
    const size_t lengthSize = bytes.part(6, 1).view()[0] == 1 ? 2 : 4; // by format version
    uint32_t headerSize = 0;
    std::memcpy(&headerSize, bytes.part(8, lengthSize).data, lengthSize);
    requireWithin(Limit::ShortDescriptionBytes, headerSize, name);
    const std::string_view header = bytes.part(8 + lengthSize, headerSize).view();

    const std::string code = headerField(header, "descr", '\'', '\'');
    const auto* type = std::ranges::find(numpyTypes, code.substr(1), &NumpyType::code);
    if (type == numpyTypes.end()) {
        throw inputError(msg("%1 does not hold plain numbers (its type is %2).").with(name, code),
                         msg("Save it as an array of integers or floating-point numbers."));
    }
    Shape shape;
    for (const std::string& size : split(headerField(header, "shape", '(', ')'), ',')) {
        if (!trimmed(size).empty()) {
            shape.push_back(std::stoll(size));
        }
    }
    requireWithin(Limit::Axes, std::ssize(shape), name);
    Shape strides = contiguousStrides(shape);
    if (trimmed(headerField(header, "fortran_order", ':', ',')) == "True") {
        strides = contiguousStrides({shape.rbegin(), shape.rend()});
        std::ranges::reverse(strides);
    }
    const size_t start = 8 + lengthSize + headerSize;
    Tensor tensor(type->dtype, shape, strides, 0, bytes.part(start, bytes.size - start));
    if (code.front() == '>') {
        tensor = byteSwapped(tensor);
    }
    return type->code == "u2" || type->code == "u4" ? widenedAsUnsigned(tensor) : tensor;
}

std::string npyBytes(const Tensor& array)
{
    const Tensor tensor =
        array.as(array.dtype() == DType::BFloat16 ? DType::Float32 : array.dtype());
    const auto* type = std::ranges::find(numpyTypes, tensor.dtype(), &NumpyType::dtype);
    if (type == numpyTypes.end()) {
        throw std::invalid_argument("complex arrays cannot be written");
    }
    std::string header =
        "{'descr': '<" + std::string(type->code) + "', 'fortran_order': False, 'shape': (";
    for (const int64_t size : tensor.shape()) {
        header += std::to_string(size) + ",";
    }
    header += ")}";
    header.append(63 - ((header.size() + 10) % 64), ' ').append("\n"); // the data starts aligned
    const std::string versionAndLength{1, 0, static_cast<char>(header.size() % 256),
                                       static_cast<char>(header.size() / 256)};
    return std::string(magic) + versionAndLength + header + std::string(tensor.extent().view());
}

} // namespace

Tensor parseNpy(const Storage& bytes, const std::string& name)
{
    rejectPlaceholderFile(name, bytes.view());
    try {
        return parseArray(bytes, name);
    } catch (const std::out_of_range&) {
        throw cutOff(name);
    } catch (const std::logic_error& error) {
        throw damaged(name, Message::verbatim(error.what()));
    }
}

NpzFile::NpzFile(const std::filesystem::path& path) : m_path(path), m_archive(path)
{
    for (const std::string& entry : m_archive.names()) {
        if (entry.ends_with(".npy")) {
            m_names.push_back(entry.substr(0, entry.size() - 4));
        }
    }
}

Tensor NpzFile::read(const std::string& name, const Job& job) const
{
    return parseNpy(m_archive.read(name + ".npy", job), m_path.string() + "[" + name + "]");
}

void writeNpz(const std::filesystem::path& path, const std::map<std::string, Tensor>& arrays,
              ZipUse use)
{
    std::map<std::string, std::string> entries;
    for (const auto& [name, tensor] : arrays) {
        entries[name + ".npy"] = npyBytes(tensor);
    }
    writeZip(path, entries, use);
}

} // namespace bitpress
