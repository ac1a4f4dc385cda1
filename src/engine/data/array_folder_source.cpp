#include "engine/checkpoint/kinds.h"
#include "engine/core/text.h"
#include "engine/data/sources.h"

namespace bitpress {
namespace {

class JoinedDataset : public Dataset {
public:
    void append(const std::shared_ptr<const Dataset>& part)
    {
        for (int64_t index = 0; index < part->size(); ++index) {
            m_samples.emplace_back(part, index);
        }
    }

    int64_t size() const override { return std::ssize(m_samples); }
    std::vector<Tensor> load(int64_t index) const override { return ask(&Dataset::load, index); }
    std::string nameOf(int64_t index) const override { return ask(&Dataset::nameOf, index); }
    FileStamp stampOf(int64_t index) const override { return ask(&Dataset::stampOf, index); }

    std::vector<int64_t> labelsOf(int64_t index) const override
    {
        return ask(&Dataset::labelsOf, index);
    }

    Annotation annotationOf(int64_t index) const override
    {
        return ask(&Dataset::annotationOf, index);
    }

    const Task* impliedTask() const override { return m_samples.at(0).first->impliedTask(); }

    std::vector<Tensor> demonstrationOf(int64_t index) const override
    {
        return ask(&Dataset::demonstrationOf, index);
    }

private:
    template <typename Result>
    Result ask(Result (Dataset::*question)(int64_t) const, int64_t index) const
    {
        const auto& [part, place] = m_samples.at(index);
        return std::invoke(question, *part, place);
    }

    std::vector<std::pair<std::shared_ptr<const Dataset>, int64_t>> m_samples;
};

} // namespace

std::unique_ptr<Dataset> openArrayFolder(const SourceRequest& request)
{
    static const std::set<std::string> endings{".npz", ".npy", ".safetensors"};
    auto joined = std::make_unique<JoinedDataset>();
    for (const fs::directory_entry& entry : entriesOf(request.path)) {
        request.job.checkStop();
        if (!endings.contains(extensionOf(entry))) {
            continue;
        }
        joined->append(openArrays({entry.path(), request.inputSpec, request.job, request.layout}));
        const int64_t last = joined->size() - 1;
        if (last > 0 &&
            (joined->labelsOf(0).empty() != joined->labelsOf(last).empty() ||
             joined->demonstrationOf(0).size() != joined->demonstrationOf(last).size())) {
            throw inputError(
                msg("%1 holds other arrays than the files before it.").with(entry.path()),
                msg("Give labels in every file, or in none."));
        }
    }
    return joined->size() > 0 ? std::move(joined) : nullptr;
}

} // namespace bitpress
