#include "engine/importers/factory/factory.h"

namespace bitpress {
namespace {

class FactoryImporter : public Importer {
public:
    FactoryImporter() : Importer({"factory"}) {}

    bool opens(const Source& source, const OpenOptions& /*options*/) const override
    {
        return source.factory.has_value();
    }

    Capture import(const Source& source, const OpenOptions& options, const Job& job) const override
    {
        return capture(factoryRequest(source.factory.value(), options), job);
    }
};

} // namespace

const Importer* factoryImporter()
{
    static const FactoryImporter instance;
    return &instance;
}

CaptureRequest factoryRequest(const Factory& factory, const OpenOptions& options)
{
    // A factory may import or read anything, so its capture cannot be assumed to be repeatable.
    return {.library = "factory",
            .arguments = {{"file", factory.file.string()},
                          {"function", factory.function},
                          {"weights", nullptr},
                          {"finds_free_axes", true},
                          {"allow_unexpected", options.allowUnexpected}},
            .runsUsersCode = true,
            .isRepeatable = false};
}

} // namespace bitpress
