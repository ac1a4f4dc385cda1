#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/data/array_dataset.h"
#include "engine/data/class_lookup.h"
#include "engine/data/label_columns.h"
#include "engine/formats/numpy.h"
#include "engine/formats/weights/weights_file.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace bitpress {
namespace {

/// A file's arrays by name. Each is read only when asked for.
using Arrays = std::map<std::string, std::function<Tensor(const Job&)>>;

Arrays arraysIn(const SourceRequest& request)
{
    const fs::path& path = request.path;
    Arrays arrays;
    if (extensionOf(path) == ".npz") {
        const auto file = std::make_shared<const NpzFile>(path);
        for (const std::string& name : file->names()) {
            arrays[name] = [=](const Job& job) { return file->read(name, job); };
        }
    } else if (extensionOf(path) == ".npy") {
        arrays[path.stem().string()] = [path](const Job&) {
            return parseNpy(Storage::map(path), path.string());
        };
    } else {
        const WeightsFile file = readWeights(path, request.job);
        for (const StoredTensor& tensor : file.tensors) {
            arrays[tensor.name] = tensor.read;
        }
    }
    return arrays;
}

class ArrayReader {
public:
    explicit ArrayReader(const SourceRequest& request)
        : m_request(request), m_arrays(arraysIn(request))
    {
        for (const auto& [name, read] : m_arrays) {
            m_unused.push_back(name);
        }
    }

    std::unique_ptr<Dataset> read()
    {
        const std::vector<InputPort>& ports = m_request.inputSpec.signature.inputs;
        const std::vector<std::string> all = m_unused;
        std::vector<std::optional<std::string>> names;
        for (const InputPort& port : ports) {
            std::vector<std::string> wanted = port.aliases;
            wanted.insert(wanted.begin(), port.name);
            names.push_back(take(wanted));
        }
        std::vector<Tensor> actions = all.size() > 1 ? takeActions() : std::vector<Tensor>();
        const std::optional<std::string> labelName =
            all.size() > 1 ? take({"label", "labels", "y", "target", "targets"}) : std::nullopt;
        if (ports.size() == 1 && !names[0] && m_unused.size() == 1) {
            names[0] = take({m_unused[0]}); // one input and one array: they must match
        }

        std::vector<Tensor> arrays;
        for (size_t i = 0; i < ports.size(); ++i) {
            if (!names[i]) {
                throw inputError(
                    msg("%1 has no array for the model's input \"%2\"; it holds: %3.")
                        .with(m_request.path, ports[i].name, joinSome(all)),
                    msg("Name the array after the input, as in numpy.savez(file, %1=samples).")
                        .with(ports[i].name));
            }
            arrays.push_back(readInput(*names[i], ports[i]));
        }
        const bool predictsItself = m_request.inputSpec.task.kind->info().predictsNextToken;
        m_size = m_size.value_or(1);
        Labels labels;
        if (labelName && !predictsItself) {
            labels = readLabels(*labelName, arrays[0].shape());
        }
        if (!m_unused.empty()) {
            m_request.job.warn(msg("These arrays of %1 are neither inputs of the model nor "
                                   "\"label\", and are ignored: %2.")
                                   .with(m_request.path.filename(), joinSome(m_unused)));
        }
        return std::make_unique<ArrayDataset>(m_request.path, ports, arrays, std::move(labels),
                                              std::move(actions));
    }

private:
    /// Returns the first of `wanted` that the file has, ignoring case, and marks it as used.
    std::optional<std::string> take(const std::vector<std::string>& wanted)
    {
        for (const std::string& name : wanted) {
            auto found = std::ranges::find(m_unused, name);
            found = found != m_unused.end() ? found
                                            : std::ranges::find(m_unused, toLower(name), toLower);
            if (found != m_unused.end()) {
                std::string taken = *found;
                m_unused.erase(found);
                return taken;
            }
        }
        return std::nullopt;
    }

    /// Reads demonstrated actions by output. With no declared task, "action(s)" implies a policy.
    std::vector<Tensor> takeActions()
    {
        const InputSpec& inputSpec = m_request.inputSpec;
        const bool isPolicy = !inputSpec.task.actions.empty();
        std::vector<Tensor> actions;
        for (size_t i = 0;
             (isPolicy || inputSpec.card.task == nullptr) && i < inputSpec.task.outputs.size();
             ++i) {
            std::vector<std::string> wanted;
            if (const std::string& own = inputSpec.task.outputs[i].name;
                isPolicy || toLower(own).find("action") != std::string::npos) {
                wanted = {isPolicy ? inputSpec.task.actions[i].name : own, own};
            }
            if (i == 0) {
                wanted.insert(wanted.end(), {"action", "actions"});
            }
            if (const std::optional<std::string> name = take(wanted)) {
                actions.resize(inputSpec.task.outputs.size());
                actions[i] = readActions(*name, inputSpec.signature.outputForms.at(i));
            }
        }
        return actions;
    }

    Tensor readActions(const std::string& name, const OutputForm& form)
    {
        Tensor array = m_arrays.at(name)(m_request.job);
        const InputPort output{.axes = form.axes};
        if (array.rank() != std::ssize(form.axes) || array.rank() == 0 ||
            !std::equal(form.axes.begin() + 1, form.axes.end(), array.shape().begin() + 1,
                        [](const Axis& axis, int64_t size) { return axis.max == size; })) {
            throw inputError(msg("%1 has the shape %2, but the policy's output has %3.")
                                 .with(where(name), formatShape(array.shape()), output.shapeText()),
                             msg("Save the demonstrated actions in that shape, with NaN after an "
                                 "episode's end."));
        }
        requireSameCount(array, name);
        return array;
    }

    std::string where(const std::string& array) const
    {
        const std::string file = m_request.path.filename().string();
        return extensionOf(file) == ".npy" ? file : file + "[\"" + array + "\"]";
    }

    void requireSameCount(const Tensor& array, const std::string& name)
    {
        const int64_t count = array.rank() == 0 ? 1 : array.shape()[0];
        if (m_size.value_or(count) != count) {
            throw inputError(msg("%1 has %2 samples, but the arrays before it have %3.",
                                 "%1 has %2 sample, but the arrays before it have %3.", count)
                                 .with(where(name), count, *m_size),
                             msg("Give every array one row for each sample."));
        }
        m_size = count;
    }

    Tensor readInput(const std::string& name, const InputPort& port)
    {
        Tensor array = m_arrays.at(name)(m_request.job);
        requireShapeFits(shapeFor(port, array), port, where(name));
        if (hasSampleAxis(array, port)) {
            requireSameCount(array, name);
        }
        const bool narrowsIntegers =
            sizeOf(port.dtype) == 1 && port.dtype != DType::Bool && array.dtype() != port.dtype;
        if (!isFloating(port.dtype) && (isFloating(array.dtype()) || narrowsIntegers)) {
            throw inputError(msg("%1 holds %2, but the model's input takes %3.")
                                 .with(where(name), nameOf(array.dtype()), nameOf(port.dtype)),
                             msg("Save the array with that type."));
        }
        if (isFloating(port.dtype) && !isFloating(array.dtype())) {
            m_request.job.note(msg("%1 holds %2, which is converted to %3 without scaling.")
                                   .with(where(name), nameOf(array.dtype()), nameOf(port.dtype)));
        }
        return array;
    }

    Labels readLabels(const std::string& name, const Shape& inputShape)
    {
        const Tensor array = m_arrays.at(name)(m_request.job);
        if (m_request.inputSpec.task.annotation() == AnnotationKind::Mask) {
            requireSameCount(array, name);
            const Shape sides(inputShape.end() - 2, inputShape.end());
            if (array.count() != *m_size * countOf(sides)) {
                throw inputError(
                    msg("%1 has the shape %2.").with(where(name), formatShape(array.shape())),
                    msg("Give each pixel of the input a class."));
            }
            return {.values = array};
        }
        if (std::optional<Labels> numbers = labelsOtherThanClasses(array, where(name), m_request)) {
            if (numbers->values.count() > 0) {
                requireSameCount(array, name);
            }
            return *numbers;
        }
        return {readClasses(array, name, inputShape)};
    }

    std::vector<int64_t> readClasses(const Tensor& array, const std::string& name,
                                     const Shape& inputShape)
    {
        const TaskSpec& task = m_request.inputSpec.task;
        const bool perToken = task.kind->info().labelUnit == LabelUnit::Token;
        requireSameCount(array, name);
        const Message remedy =
            (perToken ? msg("Give a class index from 0 to %1, or -100, for each token.")
                      : msg("Give one class index from 0 to %1 for each sample."))
                .with(task.classCount - 1);
        if (perToken ? array.shape() != inputShape : array.count() != *m_size) {
            throw inputError(
                msg("%1 has the shape %2.").with(where(name), formatShape(array.shape())), remedy);
        }
        const Tensor values = array.clone().as(DType::Float64);
        const auto textOf = [](double label) { return std::format("{}", label); };
        std::set<std::string> distinct;
        std::ranges::transform(values.values<double>(), std::inserter(distinct, distinct.end()),
                               textOf);
        InputSpec nameless = m_request.inputSpec; // labels in an array are never class names
        nameless.card.classNames = nameless.card.classIds = {};
        nameless.settings.labels.clear();
        ClassLookup classes(nameless);
        if (!perToken) {
            classes.settle(distinct, false, m_request);
            m_request.layout.labels.clear(); // they cannot be corrected one by one
        }
        std::vector<int64_t> labels;
        for (const double label : values.values<double>()) {
            const bool whole = label == std::floor(label);
            const std::optional<int64_t> index = classes.find(textOf(label));
            if (!index && (!perToken || label != ignoredLabel)) {
                throw inputError(msg("%1 has the label %2 for sample %3.")
                                     .with(where(name), formatFixed(label, whole ? 0 : 3),
                                           std::ssize(labels) * *m_size / array.count()),
                                 remedy);
            }
            labels.push_back(index.value_or(ignoredLabel));
        }
        return labels;
    }

    const SourceRequest& m_request;
    Arrays m_arrays;
    std::vector<std::string> m_unused;
    std::optional<int64_t> m_size;
};

} // namespace

std::unique_ptr<Dataset> openArrays(const SourceRequest& request)
{
    return ArrayReader(request).read();
}

} // namespace bitpress
