// Protobuf's parser would copy every weight into memory, so this walks down to the initializers
// itself, and hands the parser each one without its raw bytes.

#include "engine/core/text.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_fields.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/weights/readers.h"

#include <onnx/onnx_pb.h>

namespace bitpress {
namespace {

using Proto = onnx::TensorProto;

Storage externalBytes(const Proto& tensor, size_t size, const fs::path& model)
{
    std::map<std::string, std::string> facts{{"offset", "0"}};
    for (const onnx::StringStringEntryProto& entry : tensor.external_data()) {
        facts[entry.key()] = entry.value();
    }
    const fs::path name = fs::path(facts["location"]).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..") {
        throw damaged(model, msg("it names data outside its folder"));
    }
    return Storage::map(model.parent_path() / name).part(std::stoull(facts["offset"]), size);
}

StoredTensor describeInitializer(const Storage& message, const fs::path& path)
{
    Storage raw;
    Proto proto;
    if (!proto.ParseFromString(takeFields(message, Proto::kRawDataFieldNumber, true, path,
                                          [&](const Storage& bytes) { raw = bytes; }))) {
        throw damaged(path, msg("it is not an ONNX model"));
    }
    const std::optional<DType> dtype = dtypeOfOnnx(proto.data_type());
    const Shape shape(proto.dims().begin(), proto.dims().end());
    StoredTensor stored{
        proto.name(), dtype ? nameOf(*dtype) : toLower(Proto::DataType_Name(proto.data_type())),
        shape, dtype ? countOf({countOf(shape), sizeOf(*dtype)}) : std::ssize(raw.view()),
        proto.name()};
    stored.read = [=, type = stored.type, size = stored.bytes](const Job&) {
        if (!proto.float_data().empty()) {
            return Tensor::of(
                std::vector<float>(proto.float_data().begin(), proto.float_data().end()), shape);
        }
        const bool external = proto.data_location() == Proto::EXTERNAL;
        if (!dtype || (!external && std::cmp_less(raw.size, size))) {
            refuseTensorType(type);
        }
        return Tensor(*dtype, shape, contiguousStrides(shape), 0,
                      external ? externalBytes(proto, size, path) : raw);
    };
    return stored;
}

} // namespace

WeightsFile readOnnxWeights(const fs::path& path, const Storage& bytes)
{
    WeightsFile file{WeightsFile::Format::Onnx};
    bool hasGraph = false;
    try {
        takeFields(bytes, onnx::ModelProto::kGraphFieldNumber, false, path,
                   [&](const Storage& graph) {
                       hasGraph = true;
                       takeFields(graph, onnx::GraphProto::kInitializerFieldNumber, false, path,
                                  [&](const Storage& tensor) {
                                      file.tensors.push_back(describeInitializer(tensor, path));
                                  });
                   });
    } catch (const std::out_of_range& error) {
        throw damaged(path, Message::verbatim(error.what()));
    }
    if (!hasGraph) {
        throw damaged(path, msg("it is not an ONNX model"));
    }
    bytes.release();
    return file;
}

} // namespace bitpress
