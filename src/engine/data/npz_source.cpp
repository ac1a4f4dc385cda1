#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/sources.h"
#include "engine/formats/numpy.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

class NpzDataset : public Dataset {
public:
    NpzDataset(const fs::path& path, const Consumer& consumer, const Job& job)
        : m_path(fs::canonical(path)), m_stamp(FileStamp::of(path)),
          m_ports(consumer.signature.inputs)
    {
        const NpzFile file(path);
        std::vector<std::string> unused = file.names();
        for (const InputPort& port : m_ports) {
            std::vector<std::string> names = port.aliases;
            names.insert(names.begin(), port.name);
            const std::optional<std::string> name = take(unused, names);
            if (!name) {
                throw inputError(
                    msg("%1 has no array for the model's input \"%2\"; it holds: %3.")
                        .with(path, port.name, joinSome(file.names())),
                    msg("Name the array after the input, as in numpy.savez(file, %1=samples).")
                        .with(port.name));
            }
            addArray(file.read(*name, job), port, *name, job);
        }
        if (const std::optional<std::string> name = take(unused, {"label", "labels"})) {
            readLabels(file.read(*name, job), *name, consumer.signature.classCount, job);
        }
        if (!unused.empty()) {
            job.warn(msg("These arrays of %1 are neither inputs of the model nor \"label\", and "
                         "are ignored: %2.")
                         .with(path.filename(), joinSome(unused)));
        }
    }

    int64_t size() const override { return m_size.value_or(0); }
    const std::vector<int64_t>& labels() const override { return m_labels; }
    FileStamp stampOf(int64_t) const override { return m_stamp; }

    std::string nameOf(int64_t index) const override
    {
        return m_path.string() + "[" + std::to_string(index) + "]";
    }

    std::vector<Tensor> load(int64_t index) const override
    {
        if (fs::exists(m_path) && FileStamp::of(m_path) != m_stamp) {
            throw inputError(msg("%1 has changed since it was opened.").with(m_path),
                             msg("Open it again."));
        }
        std::vector<Tensor> inputs;
        for (size_t i = 0; i < m_ports.size(); ++i) {
            const Tensor stored = m_ports[i].batched ? m_arrays[i].rows(index, 1) : m_arrays[i];
            inputs.push_back(stored.clone().as(m_ports[i].dtype));
            m_arrays[i].storage().release(); // keeps memory flat, however many samples there are
        }
        return inputs;
    }

private:
    /// Removes and returns the first of `wanted` that is there, in any letter case.
    static std::optional<std::string> take(std::vector<std::string>& names,
                                           const std::vector<std::string>& wanted)
    {
        for (const std::string& name : wanted) {
            auto found = std::ranges::find(names, name);
            found = found != names.end() ? found : std::ranges::find(names, toLower(name), toLower);
            if (found != names.end()) {
                std::string taken = *found;
                names.erase(found);
                return taken;
            }
        }
        return std::nullopt;
    }

    std::string where(const std::string& array) const
    {
        return m_path.filename().string() + "[\"" + array + "\"]";
    }

    void requireSameCount(const Tensor& array, const std::string& name)
    {
        const int64_t count = array.rank() == 0 ? 1 : array.shape()[0];
        if (m_size.value_or(count) != count) {
            throw inputError(msg("%1 has %2 samples, but the arrays before it have %3.")
                                 .with(where(name), count, *m_size),
                             msg("Give every array one row for each sample."));
        }
        m_size = count;
    }

    void addArray(const Tensor& array, const InputPort& port, const std::string& name,
                  const Job& job)
    {
        requireShapeFits(array.shape(), port, where(name));
        if (port.batched) {
            requireSameCount(array, name);
        }
        const bool narrowsIntegers =
            sizeOf(port.dtype) == 1 && port.dtype != DType::Bool && array.dtype() != port.dtype;
        if (!isFloating(port.dtype) && (isFloating(array.dtype()) || narrowsIntegers)) {
            throw inputError(msg("%1 holds %2, but the model's input takes %3.")
                                 .with(where(name), bitpress::nameOf(array.dtype()),
                                       bitpress::nameOf(port.dtype)),
                             msg("Save the array with that type."));
        }
        if (isFloating(port.dtype) && !isFloating(array.dtype())) {
            job.note(msg("%1 holds %2, which is converted to %3 without scaling.")
                         .with(where(name), bitpress::nameOf(array.dtype()),
                               bitpress::nameOf(port.dtype)));
        }
        m_arrays.push_back(array);
    }

    void readLabels(const Tensor& array, const std::string& name, int64_t classCount,
                    const Job& job)
    {
        requireSameCount(array, name);
        if (classCount == 0) {
            job.warn(msg("The labels are not used, because the model's first output is not a "
                         "score for each class."));
            return;
        }
        const Message remedy =
            msg("Give one class index from 0 to %1 for each sample.").with(classCount - 1);
        if (array.count() != size()) {
            throw inputError(
                msg("%1 has the shape %2.").with(where(name), formatShape(array.shape())), remedy);
        }
        const Tensor labels = array.clone().as(DType::Float64);
        for (const double label : labels.values<double>()) {
            if (label != std::floor(label) || label < 0 ||
                label >= static_cast<double>(classCount)) {
                throw inputError(msg("%1 has the label %2.")
                                     .with(nameOf(std::ssize(m_labels)),
                                           formatFixed(label, label == std::floor(label) ? 0 : 3)),
                                 remedy);
            }
            m_labels.push_back(static_cast<int64_t>(label));
        }
    }

    fs::path m_path;
    FileStamp m_stamp;
    std::vector<InputPort> m_ports;
    std::vector<Tensor> m_arrays;
    std::optional<int64_t> m_size;
    std::vector<int64_t> m_labels;
};

} // namespace

std::unique_ptr<Dataset> openNpz(const fs::path& path, const Consumer& consumer, const Job& job)
{
    return std::make_unique<NpzDataset>(path, consumer, job);
}

} // namespace bitpress
