#include "engine/graph/spill.h"

#include <map>

namespace bitpress {
namespace {

constexpr size_t mostBytesOnHeap = size_t{1} << 29;
constexpr size_t alignment = 64;

} // namespace

void spillWeights(Weights& weights, const fs::path& file)
{
    std::map<Tensor::Identity, size_t> offsets;
    std::vector<Weight> onHeap;
    size_t total = 0;
    for (const Weight& weight : weights) {
        if (!weight.tensor.storage().mapped) {
            onHeap.push_back(weight);
            if (offsets.try_emplace(weight.tensor.identity(), total).second) {
                total += (weight.tensor.byteSize() / alignment + 1) * alignment;
            }
        }
    }
    if (total <= mostBytesOnHeap) {
        return;
    }
    OutputFile output(file);
    size_t written = 0;
    for (const Weight& weight : onHeap) {
        if (offsets.at(weight.tensor.identity()) == written) {
            const size_t size = weight.tensor.byteSize();
            const std::string padding(alignment - (size % alignment), '\0');
            output.write(weight.tensor.contiguous().extent().data, size);
            output.write(padding.data(), padding.size());
            written += size + padding.size();
        }
    }
    output.close();
    const Storage mapped = Storage::map(file);
    for (const Weight& weight : onHeap) {
        const Tensor& tensor = weight.tensor;
        weights.setTensor(weight.value,
                          {tensor.dtype(), tensor.shape(), contiguousStrides(tensor.shape()), 0,
                           mapped.part(offsets.at(tensor.identity()), tensor.byteSize())});
    }
}

} // namespace bitpress
