// Kernels for graph/cache.h.

#include "engine/graph/cache.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"

namespace bitpress {

Builtins cacheOperators()
{
    const auto past = [](const Node& node) -> Kernel {
        return [size = node.integers("size")](const Values& arguments, const Job&) -> Values {
            const at::Tensor like = arguments.at(0).toTensor();
            Shape shape = size;
            shape.at(0) = like.size(0);
            const bool isMask = shape.size() == 2;
            return {like.new_zeros(shape, isMask ? like.scalar_type() : at::kFloat)};
        };
    };
    const auto cut = [](const Node&) -> Kernel {
        return [](const Values& arguments, const Job&) -> Values {
            return {arguments.at(0).toTensor().alias()};
        };
    };
    return {{cache::past, past}, {cache::cut, cut}};
}

} // namespace bitpress
