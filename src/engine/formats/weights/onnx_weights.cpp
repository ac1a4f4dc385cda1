#include "engine/core/text.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_tensors.h"
#include "engine/formats/weights/readers.h"

namespace bitpress {
namespace {

StoredTensor describeInitializer(const OnnxTensor& tensor)
{
    const onnx::TensorProto& proto = tensor.proto;
    const std::optional<DType> dtype = dtypeOfOnnx(proto.data_type());
    const int64_t count = countOf(tensor.shape());
    if (!proto.float_data().empty() && dtype == DType::Float32 &&
        proto.float_data_size() != count) {
        throw damaged(tensor.file, msg("a tensor does not fit its data"));
    }
    StoredTensor stored{
        proto.name(),
        dtype ? nameOf(*dtype) : toLower(onnx::TensorProto::DataType_Name(proto.data_type())),
        tensor.shape(), dtype ? countOf({count, sizeOf(*dtype)}) : std::ssize(tensor.raw.view()),
        proto.name()};
    stored.read = [tensor, type = stored.type](const Job&) {
        const std::optional<Tensor> values = tensor.read();
        if (!values) {
            refuseTensorType(type);
        }
        return *values;
    };
    return stored;
}

} // namespace

WeightsFile readOnnxWeights(const fs::path& path)
{
    WeightsFile file{WeightsFile::Format::Onnx};
    try {
        readOnnxModel(path, [&](const OnnxTensor& tensor) {
            file.tensors.push_back(describeInitializer(tensor));
        });
    } catch (const std::out_of_range& error) {
        throw damaged(path, Message::verbatim(error.what()));
    }
    return file;
}

} // namespace bitpress
