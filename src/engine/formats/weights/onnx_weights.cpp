// Protobuf's parser would copy every weight into memory, so this walks down to the initializers
// itself, and hands the parser each one without its raw bytes.

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/formats/containment.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_fields.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/table.h"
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
    const Storage data = Storage::map(memberOf(model.parent_path(), facts["location"]));
    try {
        return data.part(parseWholeNumber(facts["offset"]).value_or(-1), size);
    } catch (const std::out_of_range& error) {
        throw damaged(model, msg("a tensor does not fit its data"), error.what());
    }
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
    requireWithin(Limit::Axes, std::ssize(shape), path.string());
    if (const int64_t count = countOf(shape); !proto.float_data().empty() &&
                                              dtype == DType::Float32 &&
                                              proto.float_data_size() != count) {
        throw damaged(path, msg("a tensor does not fit its data"));
    }
    StoredTensor stored{
        proto.name(), dtype ? nameOf(*dtype) : toLower(Proto::DataType_Name(proto.data_type())),
        shape, dtype ? countOf({countOf(shape), sizeOf(*dtype)}) : std::ssize(raw.view()),
        proto.name()};
    stored.read = [=, type = stored.type, size = stored.bytes](const Job&) {
        if (!proto.float_data().empty() && dtype == DType::Float32) {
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
                                      requireWithin(Limit::Entries, std::ssize(file.tensors),
                                                    path.string());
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
