#include "engine/importers/weights/bare_weights.h"

#include "engine/checkpoint/architectures.h"
#include "engine/formats/damage.h"
#include "engine/formats/pt2/archive.h"
#include "engine/importers/factory/factory.h"

namespace bitpress {
namespace {

class WeightsImporter : public Importer {
public:
    WeightsImporter() : Importer({"weights"}) {}

    bool opens(const Source& source, const OpenOptions& /*options*/) const override
    {
        return source.kind.has_value();
    }

    Capture import(const Source& source, const OpenOptions& options, const Job& job) const override
    {
        const fs::path& path = source.location;
        const WeightsFile file = readWeights(source.weightsFile(), job);
        warnOfNamedCode(file, job);
        if (options.architecture.empty() && file.format == WeightsFile::Format::TorchScript) {
            throw refusalOfTorchScript(path);
        }
        const WeightSet set = chooseWeightSet(file, options.weights, job);
        if (options.architecture.empty()) {
            throw needsArchitecture(file, set, job);
        }
        const std::optional<Factory> factory = Factory::parse(options.architecture);
        CaptureRequest request =
            factory ? factoryRequest(*factory, options)
                    : CaptureRequest{"architecture",
                                     {{"architecture", options.architecture},
                                      {"allow_unexpected", options.allowUnexpected}}};
        request.files = file.files;
        request.weights = set;
        return capture(request, job);
    }
};

} // namespace

const Importer* weightsImporter()
{
    static const WeightsImporter instance;
    return &instance;
}

} // namespace bitpress
