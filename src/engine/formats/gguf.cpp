#include "engine/formats/gguf.h"

#include <ranges>

namespace bitpress {
namespace {

constexpr uint32_t ggufVersion = 3;
constexpr int64_t ggufAlignment = 32;

int64_t alignedForGguf(int64_t bytes)
{
    return (bytes + ggufAlignment - 1) / ggufAlignment * ggufAlignment;
}

template <typename T>
constexpr uint32_t ggufTypeOf = 9; // an array
template <>
constexpr uint32_t ggufTypeOf<uint32_t> = 4;
template <>
constexpr uint32_t ggufTypeOf<int32_t> = 5;
template <>
constexpr uint32_t ggufTypeOf<float> = 6;
template <>
constexpr uint32_t ggufTypeOf<bool> = 7;
template <>
constexpr uint32_t ggufTypeOf<std::string> = 8;

struct GgufHeader {
    std::string bytes = "GGUF";

    template <typename Number>
    void add(const Number& number)
    {
        bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    }

    void add(const std::string& text)
    {
        add(uint64_t{text.size()});
        bytes += text;
    }

    template <typename Item>
    void add(const std::vector<Item>& items)
    {
        add(ggufTypeOf<Item>);
        add(uint64_t{items.size()});
        for (const Item& item : items) {
            add(item);
        }
    }

    explicit GgufHeader(const Gguf& file)
    {
        add(ggufVersion);
        add(uint64_t{file.tensors.size()});
        add(uint64_t{file.metadata.size()});
        for (const auto& [key, value] : file.metadata) {
            add(key);
            std::visit(
                [this]<typename T>(const T& held) {
                    add(ggufTypeOf<T>);
                    add(held);
                },
                value);
        }
        int64_t offset = 0;
        for (const Gguf::Entry& tensor : file.tensors) {
            add(tensor.name);
            add(static_cast<uint32_t>(tensor.shape.size()));
            for (const int64_t size : std::views::reverse(tensor.shape)) {
                add(size);
            }
            const uint32_t plain = tensor.dtype == DType::Float16 ? 1 : 0;
            add(tensor.blocks != nullptr ? tensor.blocks->id : plain);
            add(offset);
            offset += alignedForGguf(tensor.byteSize());
        }
        bytes.resize(alignedForGguf(std::ssize(bytes)));
    }
};

} // namespace

int64_t Gguf::Entry::byteSize() const
{
    return blocks != nullptr ? blocks->bytesOf(countOf(shape)) : countOf(shape) * sizeOf(dtype);
}

int64_t Gguf::byteSize() const
{
    int64_t size = std::ssize(GgufHeader(*this).bytes);
    for (const Entry& tensor : tensors) {
        size += alignedForGguf(tensor.byteSize());
    }
    return size;
}

void Gguf::write(const fs::path& path, const Job& job) const
{
    OutputFile file(path);
    const std::string header = GgufHeader(*this).bytes;
    const std::string padding(ggufAlignment, '\0');
    file.write(header.data(), header.size());
    for (const Entry& tensor : tensors) {
        job.checkStop();
        const Tensor content = tensor.bytes().contiguous();
        file.write(content.extent().data, content.byteSize());
        file.write(padding.data(), alignedForGguf(content.byteSize()) - content.byteSize());
    }
    file.closeWithoutWaiting();
}

} // namespace bitpress
