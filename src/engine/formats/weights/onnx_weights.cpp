// Protobuf's parser would copy every weight into memory, so this walks down to the initializers
// itself, and hands the parser each one without its raw bytes.

#include "engine/core/text.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/weights/readers.h"

#include <google/protobuf/wire_format_lite.h>
#include <onnx/onnx_pb.h>

namespace bitpress {
namespace {

using google::protobuf::internal::WireFormatLite;
using Proto = onnx::TensorProto;

/// Gives `visit` the content of each field with this number, and returns the message without them
/// if `keepRest` is set.
std::string takeFields(const Storage& message, int number, bool keepRest, const fs::path& path,
                       const std::function<void(const Storage&)>& visit)
{
    if (!std::in_range<int>(message.size)) {
        throw damaged(path, msg("it is not an ONNX model"));
    }
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(message.data),
                                                 static_cast<int>(message.size));
    std::string rest;
    for (size_t start = 0; start < message.size; start = input.CurrentPosition()) {
        const uint32_t tag = input.ReadTag();
        uint32_t length = 0;
        if (tag == WireFormatLite::MakeTag(number, WireFormatLite::WIRETYPE_LENGTH_DELIMITED)) {
            if (!input.ReadVarint32(&length) || !input.Skip(static_cast<int>(length))) {
                throw cutOff(path);
            }
            visit(message.part(input.CurrentPosition() - length, length));
        } else if (tag == 0 || !WireFormatLite::SkipField(&input, tag)) {
            throw damaged(path, msg("it is not an ONNX model"));
        } else if (keepRest) {
            rest += message.part(start, input.CurrentPosition() - start).view();
        }
    }
    return rest;
}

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
