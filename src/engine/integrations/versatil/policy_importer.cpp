#include "engine/integrations/versatil/policy_importer.h"

#include "engine/checkpoint/capture.h"
#include "engine/formats/containment.h"
#include "engine/integrations/versatil/run.h"
#include "engine/integrations/versatil/versatil.h"

#include <set>

namespace bitpress {
namespace {

class PolicyImporter : public Importer {
public:
    PolicyImporter() : Importer({"versatil"}) {}

    bool opens(const Source& source, const OpenOptions& options) const override
    {
        return source.integration == versatil() && options.architecture.empty();
    }

    Capture import(const Source& source, const OpenOptions& options, const Job& job) const override
    {
        const fs::path& folder = source.location;
        const WeightsFile file = readWeights(source.weightsFile(), job);
        requireConsentToRun(folder, options.trustCode);
        CaptureRequest request{"versatil.policy",
                               {{"folder", folder.string()}},
                               file.files,
                               chooseWeightSet(file, options.weights, job),
                               true};
        request.files.push_back(memberOf(folder, versatilConfigFile));
        if (fs::is_directory(folder / "tokenizer")) {
            const fs::recursive_directory_iterator entries(memberOf(folder, "tokenizer"));
            const std::set<fs::path> sorted(begin(entries), end(entries));
            std::ranges::copy_if(sorted, std::back_inserter(request.files),
                                 [](const fs::path& path) { return fs::is_regular_file(path); });
        }
        return capture(request, job);
    }
};

} // namespace

const Importer* versatilImporter()
{
    static const PolicyImporter instance;
    return &instance;
}

} // namespace bitpress
