#include "engine/pipeline/kept_calibration.h"

#include "engine/core/cache_files.h"
#include "engine/core/digest.h"
#include "engine/core/installation.h"
#include "engine/formats/pt2/graph_json.h"
#include "engine/runtime/compute.h"

#include <nlohmann/json.hpp>

#include <cstdlib>

namespace bitpress {
namespace {

constexpr size_t mostKeptCalibrations = 16;
constexpr size_t lengthOfChecksum = 64;

/// Passes values to or from bytes, in this build's own layout.
template <bool Reads>
struct StatisticsArchive {
    std::string bytes;
    size_t place = 0;

    template <typename... Values>
    void operator()(Values&... values)
    {
        (pass(values), ...);
    }

    void passBytes(void* data, size_t size)
    {
        if constexpr (Reads) {
            place += bytes.copy(static_cast<char*>(data), size, place);
        } else {
            bytes.append(static_cast<const char*>(data), size);
        }
    }

    template <typename Value>
    void pass(Value& value)
    {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            passBytes(&value, sizeof value);
        } else if constexpr (requires { value.second; }) {
            (*this)(value.first, value.second);
        } else if constexpr (requires { value.data(); }) {
            size_t count = value.size();
            pass(count);
            value.resize(count);
            passBytes(value.data(), count * sizeof value[0]);
        } else {
            value.passThrough(*this);
        }
    }

    template <typename Key, typename Value>
    void pass(std::map<Key, Value>& entries)
    {
        size_t count = entries.size();
        pass(count);
        for (auto next = entries.begin(); count > 0; --count) {
            Key key = Reads ? Key() : (next++)->first;
            pass(key);
            pass(entries[key]);
        }
    }

    void pass(Statistics& all)
    {
        (*this)(all.samples, all.values, all.channels, all.earlierSamples, all.earlierValues);
    }
};

std::string quickDigestOf(const Tensor& tensor)
{
    return std::to_string(std::hash<std::string_view>()(tensor.extent().view()));
}

} // namespace

KeptCalibration::KeptCalibration(const SourceModel& sourceModel, const Plan& plan,
                                 const Samples& samples, const Job& job)
{
    const char* wanted = std::getenv("BITPRESS_KEEP_CALIBRATIONS");
    // Pruning keeps its own progress, and the user's code is captured anew each time.
    if ((wanted != nullptr && std::string_view(wanted) == "0") || plan.prunesByImportance() ||
        sourceModel.checkpoint.temporaryExport) {
        return;
    }
    std::string key = productVersion() + " " + std::to_string(threadCount()) +
                      calibrationFingerprint(sourceModel, plan, samples) + samples.digest(job);
    Json::to_cbor(pt2::writeGraph(sourceModel.normalized.graph), key);
    for (const Weight& weight : sourceModel.normalized.weights) {
        job.checkStop();
        key += quickDigestOf(weight.tensor);
        weight.tensor.extent().release();
    }
    for (const Tensor& input : samples.slice(0, 1).batch(job).inputs) { // for a tokenizer's sake
        key += quickDigestOf(input);
    }
    m_path = cacheFolder() / "calibrations" / (sha256(key) + ".statistics");
}

bool KeptCalibration::exists() const
{
    std::error_code ignored;
    return !m_path.empty() && fs::exists(m_path, ignored);
}

Snapshots KeptCalibration::read() const
{
    StatisticsArchive<true> archive{.place = lengthOfChecksum};
    try {
        archive.bytes = exists() ? readFile(m_path) : "";
    } catch (const Error&) { // it is made again
        return {};
    }
    const std::string_view all = archive.bytes;
    Snapshots snapshots;
    if (all.size() > lengthOfChecksum && all.starts_with(sha256(all.substr(lengthOfChecksum)))) {
        while (archive.place < all.size()) {
            const auto snapshot = std::make_shared<Statistics>();
            archive(*snapshot);
            snapshots.push_back(snapshot);
        }
    }
    return snapshots;
}

void KeptCalibration::write(const Snapshots& snapshots, const Job& job) const
{
    if (m_path.empty()) {
        return;
    }
    StatisticsArchive<false> archive;
    for (const std::shared_ptr<const Statistics>& snapshot : snapshots) {
        Statistics copy = *snapshot;
        archive(copy);
    }
    try {
        keepInCache(m_path, mostKeptCalibrations, [&](const fs::path& file) {
            writeFile(file, sha256(archive.bytes) + archive.bytes);
        });
    } catch (const std::runtime_error&) {
        job.note(msg("The calibration cannot be kept for another time. %1")
                     .with(Error::from(std::current_exception()).cause().withoutPaths()));
    }
}

} // namespace bitpress
