#include "engine/runtime/aten.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

#include <algorithm>
#include <array>

namespace bitpress {
namespace {

// In the order of DType.
constexpr std::array scalarTypes{at::kBool,  at::kByte,   at::kChar,         at::kShort,
                                 at::kInt,   at::kLong,   at::kHalf,         at::kBFloat16,
                                 at::kFloat, at::kDouble, at::kComplexFloat, at::kComplexDouble};

} // namespace

c10::ScalarType toAten(DType dtype)
{
    return scalarTypes.at(static_cast<size_t>(dtype));
}

at::Tensor toAten(const Tensor& tensor)
{
    const at::TensorOptions options(toAten(tensor.dtype()));
    if (tensor.count() == 0) {
        return at::empty(tensor.shape(), options);
    }
    // Wrap the whole storage, so that views of one weight still share it after `fromAten`.
    const Storage& storage = tensor.storage();
    const int64_t elements = static_cast<int64_t>(storage.size) / sizeOf(tensor.dtype());
    return at::from_blob(
               storage.data, {elements}, [owner = storage.owner](void*) {}, options)
        .as_strided(tensor.shape(), tensor.strides(), tensor.offset());
}

Tensor fromAten(const at::Tensor& tensor)
{
    const auto* type = std::ranges::find(scalarTypes, tensor.scalar_type());
    if (type == scalarTypes.end()) {
        throw std::invalid_argument(std::string("unsupported tensor type ") +
                                    c10::toString(tensor.scalar_type()));
    }
    const auto owner = std::make_shared<at::Tensor>(tensor.resolve_conj().resolve_neg());
    const c10::Storage& storage = owner->storage();
    return {static_cast<DType>(type - scalarTypes.begin()), owner->sizes().vec(),
            owner->strides().vec(), owner->storage_offset(),
            Storage{owner, static_cast<std::byte*>(storage.mutable_data()), storage.nbytes()}};
}

c10::Device computeDevice()
{
    return c10::kCPU;
}

} // namespace bitpress
