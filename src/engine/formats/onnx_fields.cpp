#include "engine/formats/onnx_fields.h"

#include "engine/formats/damage.h"

#include <google/protobuf/wire_format_lite.h>

namespace bitpress {

using google::protobuf::internal::WireFormatLite;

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

} // namespace bitpress
