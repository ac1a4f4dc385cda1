#include "engine/runtime/deployment.h"

#include "engine/formats/signature_json.h"
#include "engine/runtime/python_session.h"

#include <nlohmann/json.hpp>

namespace bitpress {

int64_t Deployment::batchSizeFor(int64_t wanted) const
{
    return onlyBatchSize.value_or(std::min(wanted, signature.batch.max));
}

Deployment deployInPython(std::shared_ptr<Bridge> bridge, const char* command, const fs::path& file,
                          const Job& job)
{
    auto session = std::make_unique<PythonSession>(std::move(bridge),
                                                   PythonSession::Loading{command, file}, job);
    const fs::path beside = signatureFileOf(file);
    const Signature signature = signatureFromJson(
        fs::exists(beside) ? readJsonFile(beside) : session->facts().at("signature"),
        beside.string());
    return {std::move(session), signature};
}

} // namespace bitpress
