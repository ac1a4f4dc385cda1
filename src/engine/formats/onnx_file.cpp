#include "engine/formats/onnx_file.h"

#include <onnx/onnx_pb.h>

#include <algorithm>
#include <array>

namespace bitpress {
namespace {

using Proto = onnx::TensorProto;

// In the order of DType.
constexpr std::array<int, 12> onnxTypes{Proto::BOOL,    Proto::UINT8,     Proto::INT8,
                                        Proto::INT16,   Proto::INT32,     Proto::INT64,
                                        Proto::FLOAT16, Proto::BFLOAT16,  Proto::FLOAT,
                                        Proto::DOUBLE,  Proto::COMPLEX64, Proto::COMPLEX128};

} // namespace

int onnxTypeOf(DType dtype)
{
    return onnxTypes.at(static_cast<size_t>(dtype));
}

std::optional<DType> dtypeOfOnnx(int type)
{
    const auto* found = std::ranges::find(onnxTypes, type);
    return found == onnxTypes.end() ? std::nullopt
                                    : std::optional(static_cast<DType>(found - onnxTypes.begin()));
}

DType carrierOfOnnx(int type)
{
    switch (type) {
    case Proto::INT2:
    case Proto::UINT2:
    case Proto::INT4:
    case Proto::UINT4:
        return DType::Int8;
    case Proto::UINT16:
        return DType::Int32;
    case Proto::UINT32:
    case Proto::UINT64:
    case Proto::STRING:
        return DType::Int64;
    default:
        return dtypeOfOnnx(type).value_or(DType::Float32);
    }
}

std::vector<fs::path> graphFilesOf(const fs::path& model)
{
    const fs::path encoder = model.parent_path() / onnxEncoderFile;
    return model.filename() == onnxDecoderFile && fs::exists(encoder) ? std::vector{model, encoder}
                                                                      : std::vector{model};
}

fs::path externalDataOf(const fs::path& model)
{
    return model.string() + ".data";
}

} // namespace bitpress
