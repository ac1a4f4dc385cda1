#include "engine/formats/weights/safetensors.h"

#include "engine/core/json.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/formats/damage.h"
#include "engine/formats/table.h"
#include "engine/formats/weights/readers.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

// The format: the header's length in 8 bytes, the header in JSON, then the tensors' bytes.

namespace bitpress {
namespace {

constexpr size_t lengthSize = 8;
constexpr int64_t mostValuesInByte = 8;

struct TypeName {
    std::string_view code;
    std::string_view name;
};

constexpr std::array<TypeName, 16> typeNames{{
    {"BOOL", "bool"},
    {"U8", "uint8"},
    {"I8", "int8"},
    {"I16", "int16"},
    {"I32", "int32"},
    {"I64", "int64"},
    {"F16", "float16"},
    {"BF16", "bfloat16"},
    {"F32", "float32"},
    {"F64", "float64"},
    {"C64", "complex64"},
    {"U16", "uint16"},
    {"U32", "uint32"},
    {"U64", "uint64"},
    {"F8_E4M3", "float8_e4m3fn"},
    {"F8_E5M2", "float8_e5m2"},
}};

StoredTensor describeTensor(const std::string& name, const Json& entry, const Storage& data,
                            const fs::path& path)
{
    const std::string code = entry.at("dtype");
    const auto* known = std::ranges::find(typeNames, code, &TypeName::code);
    const size_t begin = wholeNumberOf(entry.at("data_offsets").at(0));
    const size_t end = wholeNumberOf(entry.at("data_offsets").at(1));
    Shape shape;
    std::ranges::transform(entry.at("shape"), std::back_inserter(shape), wholeNumberOf);
    if (begin <= end && end > data.size) {
        throw cutOff(path);
    }
    const Storage bytes = data.part(begin, end - begin);
    StoredTensor stored{name, known == typeNames.end() ? toLower(code) : std::string(known->name),
                        shape, static_cast<int64_t>(bytes.size), name};
    requireWithin(Limit::Axes, std::ssize(stored.shape), path.string());
    const int64_t count = countOf(stored.shape);
    if (const std::optional<DType> dtype = dtypeNamed(stored.type)) {
        Tensor tensor(*dtype, stored.shape, contiguousStrides(stored.shape), 0, bytes);
        stored.bytes = tensor.byteSize();
        stored.read = [tensor = std::move(tensor)](const Job&) { return tensor; };
    } else if (count / mostValuesInByte > stored.bytes) {
        throw damaged(path, msg("a tensor does not fit its data"));
    } else {
        stored.read = [type = stored.type](const Job&) -> Tensor { refuseTensorType(type); };
    }
    return stored;
}

void readMetadata(const Json& metadata, WeightsFile& file)
{
    const auto textOf = [&](const char* key) {
        return metadata.contains(key) && metadata[key].is_string()
                   ? metadata[key].get<std::string>()
                   : "";
    };
    file.training.epoch = parseWholeNumber(textOf("epoch"));
    file.training.step = parseWholeNumber(textOf("step"));
    file.architecture = textOf("architecture");
}

} // namespace

WeightsFile readSafetensors(const fs::path& path, const Storage& bytes)
{
    uint64_t headerSize = 0;
    std::memcpy(&headerSize, bytes.data, lengthSize);
    if (headerSize > bytes.size - lengthSize) {
        throw isBeyond(Limit::SafetensorsHeader, static_cast<int64_t>(headerSize >> 1))
            ? damaged(path, msg("its header has an impossible size"))
            : cutOff(path);
    }
    requireWithin(Limit::SafetensorsHeader, static_cast<int64_t>(headerSize), path.string());
    const size_t start = lengthSize + headerSize;
    const Storage data = bytes.part(start, bytes.size - start);
    WeightsFile file;
    try {
        const Json header =
            parseStoredJson(bytes.part(lengthSize, headerSize).view(), path.string());
        requireWithin(Limit::Entries, std::ssize(header), path.string());
        for (const auto& [name, entry] : header.items()) {
            if (name == "__metadata__") {
                readMetadata(entry, file);
            } else {
                file.tensors.push_back(describeTensor(name, entry, data, path));
            }
        }
    } catch (const Json::exception& error) {
        throw damaged(path, msg("its header cannot be read"), error.what());
    } catch (const std::out_of_range& error) {
        throw damaged(path, Message::verbatim(error.what()));
    }
    // The format does not record the module's order; natural sorting approximates it.
    std::ranges::sort(file.tensors, naturallyLess, &StoredTensor::name);
    return file;
}

void writeSafetensors(const fs::path& path, const std::vector<StoredTensor>& tensors,
                      const Job& job)
{
    Json header = Json::object();
    int64_t end = 0;
    for (const StoredTensor& tensor : tensors) {
        const auto* type = std::ranges::find(typeNames, tensor.type, &TypeName::name);
        if (type == typeNames.end()) {
            refuseTensorType(tensor.type);
        }
        header[tensor.name] = {{"dtype", type->code},
                               {"shape", tensor.shape},
                               {"data_offsets", {end, end + tensor.bytes}}};
        end += tensor.bytes;
    }
    std::string text = header.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.append((lengthSize - (text.size() % lengthSize)) % lengthSize, ' ');
    const uint64_t headerSize = text.size();

    OutputFile file(path);
    file.write(&headerSize, lengthSize);
    file.write(text.data(), text.size());
    for (const StoredTensor& tensor : tensors) {
        tensor.read(job).contiguous().extent().forEachChunk([&](std::string_view chunk) {
            job.checkStop();
            file.write(chunk.data(), chunk.size());
        });
    }
    file.closeWithoutWaiting();
}

} // namespace bitpress
