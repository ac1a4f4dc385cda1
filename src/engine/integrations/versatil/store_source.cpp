#include "engine/integrations/versatil/store_source.h"

#include "engine/core/error.h"
#include "engine/core/scratch_folder.h"
#include "engine/formats/numpy.h"
#include "engine/integrations/versatil/run.h"
#include "engine/python/bridge.h"

#include <nlohmann/json.hpp>

#include <mutex>

namespace bitpress {
namespace {

constexpr const char* trainingPart = "training";
constexpr const char* validationPart = "validation";
// Samples are cached: calibration, verification and plots reread them, at tens of ms each.
constexpr int64_t mostBytesToKeep = 128 << 20;

std::optional<fs::path> indexFileOf(const fs::path& store)
{
    for (const char* name : {"zarr.json", ".zgroup"}) {
        if (fs::exists(store / name)) {
            return store / name;
        }
    }
    return std::nullopt;
}

struct Sample {
    std::vector<Tensor> inputs;
    std::vector<Tensor> actions;
};

/// One Python process with the store open. Threads may share it.
class Store {
public:
    explicit Store(const SourceRequest& request)
        : m_path(fs::canonical(request.path)), m_ports(request.inputSpec.signature.inputs)
    {
        Json thresholds = Json::object();
        for (const ActionKey& key : request.inputSpec.task.actions) {
            m_actions.push_back(key.name);
            if (key.threshold > 0) {
                thresholds[key.name] = key.threshold;
            }
        }
        request.job.begin(msg("Opening the training data in Python"));
        m_sizes = m_bridge.call("open_store",
                                {{"policy", request.inputSpec.sidecars.run.string()},
                                 {"store", m_path.string()},
                                 {"thresholds", thresholds}},
                                request.job);
    }

    /// Python takes seconds to start, so a store that is open already is used again.
    static std::shared_ptr<Store> open(const SourceRequest& request)
    {
        static std::mutex mutex;
        static std::map<std::vector<fs::path>, std::weak_ptr<Store>> opened;
        const std::vector<fs::path> key{chosenPython(), request.inputSpec.sidecars.run,
                                        fs::canonical(request.path)};
        std::unique_lock lock(mutex);
        std::shared_ptr<Store> store = opened[key].lock();
        if (!store) {
            lock.unlock();
            store = std::make_shared<Store>(request);
            lock.lock();
            opened[key] = store;
        }
        return store;
    }

    const fs::path& path() const { return m_path; }
    int64_t sizeOf(const std::string& part) const { return m_sizes.value(part, 0); }

    Sample read(const std::string& part, int64_t index)
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto kept = m_kept.find({part, index}); kept != m_kept.end()) {
            return kept->second;
        }
        if (m_keptBytes > mostBytesToKeep) {
            m_kept.clear();
            m_keptBytes = 0;
        }
        Sample sample = m_kept[{part, index}] = fetch(part, index);
        for (const Tensor& input : sample.inputs) {
            m_keptBytes += input.byteSize();
        }
        return sample;
    }

private:
    Sample fetch(const std::string& part, int64_t index)
    {
        const fs::path file = m_exchange.path() / "sample.npz";
        Json request{{"part", part}, {"index", index}, {"actions", m_actions}, {"file", file}};
        for (const InputPort& port : m_ports) {
            request["inputs"].push_back(port.name);
        }
        m_bridge.call("read_sample", request, {});

        const NpzFile arrays(file);
        Sample sample;
        for (const InputPort& port : m_ports) {
            const Tensor input = arrays.read("input_" + std::to_string(sample.inputs.size()));
            requireShapeFits(input.shape(), port, m_path.filename().string());
            sample.inputs.push_back(input.clone().as(port.dtype));
        }
        for (size_t i = 0; i < m_actions.size(); ++i) {
            const std::string name = "action_" + std::to_string(i);
            const bool shown = std::ranges::count(arrays.names(), name) > 0;
            sample.actions.push_back(shown ? arrays.read(name).clone() : Tensor());
        }
        return sample;
    }

    fs::path m_path;
    std::vector<InputPort> m_ports;
    std::vector<std::string> m_actions;
    Bridge m_bridge;
    ScratchFolder m_exchange;
    Json m_sizes;
    std::mutex m_mutex;
    std::map<std::pair<std::string, int64_t>, Sample> m_kept;
    int64_t m_keptBytes = 0;
};

class Episodes : public Dataset {
public:
    Episodes(std::shared_ptr<Store> store, std::string part, FileStamp stamp)
        : m_store(std::move(store)), m_part(std::move(part)), m_stamp(stamp)
    {
    }

    int64_t size() const override { return m_store->sizeOf(m_part); }
    std::vector<Tensor> load(int64_t index) const override
    {
        return m_store->read(m_part, index).inputs;
    }
    std::vector<Tensor> demonstrationOf(int64_t index) const override
    {
        return m_store->read(m_part, index).actions;
    }
    std::shared_ptr<const Dataset> heldOut() const override
    {
        return m_store->sizeOf(validationPart) > 0
                   ? std::make_shared<Episodes>(m_store, validationPart, m_stamp)
                   : nullptr;
    }

    std::string nameOf(int64_t index) const override
    {
        return m_store->path().string() + " " + m_part + "[" + std::to_string(index) + "]";
    }
    FileStamp stampOf(int64_t) const override { return m_stamp; }
    size_t roughKeyOf(int64_t index) const override
    {
        return std::hash<std::string>()(m_part) + static_cast<size_t>(index);
    }

private:
    std::shared_ptr<Store> m_store;
    std::string m_part;
    FileStamp m_stamp;
};

} // namespace

std::unique_ptr<Dataset> openPolicyStore(const SourceRequest& request)
{
    const std::optional<fs::path> index = indexFileOf(request.path);
    if (!index) {
        throw inputError(msg("%1 is not a Zarr store.").with(request.path),
                         whatToGive(request.inputSpec));
    }
    const SidecarFiles& sidecars = request.inputSpec.sidecars;
    requireConsentToRun(sidecars.run, sidecars.trustCode);
    return std::make_unique<Episodes>(Store::open(request), trainingPart, FileStamp::of(*index));
}

} // namespace bitpress
