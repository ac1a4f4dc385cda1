#include "engine/runtime/deployment.h"

#include <algorithm>

namespace bitpress {

int64_t Deployment::batchSizeFor(int64_t wanted) const
{
    return onlyBatchSize.value_or(std::min(wanted, signature.batch.max));
}

} // namespace bitpress
