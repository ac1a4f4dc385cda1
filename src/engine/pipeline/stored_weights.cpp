#include "engine/pipeline/stored_weights.h"

#include "engine/core/error.h"
#include "engine/formats/pt2/archive.h"
#include "engine/importers/onnx/onnx_importer.h"

#include <algorithm>
#include <cmath>

namespace bitpress {
namespace {

constexpr int storedWeightBins = 96;
constexpr int64_t valuesAtOnce = 1 << 20;

} // namespace

int64_t StoredWeights::fileBytes() const
{
    int64_t total = 0;
    for (const FileStamp& stamp : stamps) {
        total += static_cast<int64_t>(stamp.size);
    }
    return total;
}

const StoredTensor* StoredWeights::find(const std::string& name) const
{
    const auto found = std::ranges::find(file.tensors, name, &StoredTensor::name);
    return found == file.tensors.end() ? nullptr : &*found;
}

bool opensAsWeights(const Source& source)
{
    return source.kind == CheckpointKind::Onnx ? refusalOfOnnx(source.location).has_value()
                                               : source.kind && holdsOnlyWeights(*source.kind);
}

bool asksForModel(const Source& source, const OpenOptions& options)
{
    return !options.architecture.empty() ||
           (source.kind == CheckpointKind::TrainingRun && options.trustCode);
}

ModuleTree treeOf(const std::vector<StoredTensor>& tensors, bool asLeaves)
{
    ModuleTree tree;
    std::set<std::pair<int, std::string>> counted; // so that tied tensors count once
    for (const StoredTensor& tensor : tensors) {
        const std::string path = asLeaves ? tensor.name : parentPath(tensor.name);
        tree.add(path);
        for (int index = *tree.find(path); index >= 0; index = tree.at(index).parent) {
            Module& module = tree.at(index);
            module.type = asLeaves && module.path == path
                              ? tensor.type + " " + formatShape(tensor.shape)
                              : (asLeaves ? "" : module.type);
            if (counted.emplace(index, tensor.place).second) {
                module.bytes += tensor.bytes;
                module.parameters += isParameter(tensor) ? countOf(tensor.shape) : 0;
            }
        }
    }
    return tree;
}

std::shared_ptr<const StoredWeights> openWeights(const Source& source, const Job& outerJob)
{
    auto weights = std::make_shared<StoredWeights>(source);
    const Job job = outerJob.recordingTo(weights->notices);
    job.begin(msg("Reading %1").with(source.name));
    const fs::path& path = source.location;
    weights->file = readWeights(source.weightsFile(), job);
    const WeightsFile& file = weights->file;
    if (source.integration != nullptr) { // a run's pickles always name code, so do not warn
        weights->run = source.integration->readRun(path);
    } else {
        warnOfNamedCode(file, job);
    }
    if (file.tensors.empty() && file.format != WeightsFile::Format::Onnx) {
        throw inputError(msg("%1 holds no tensors.").with(path),
                         msg("Open the file with the model's state_dict()."));
    }
    if (file.format == WeightsFile::Format::TorchScript) {
        const Error refusal = refusalOfTorchScript(path.filename());
        job.warn(msg("%1 %2").with(refusal.cause(), refusal.remedy()));
    }
    if (const auto refusal =
            source.kind == CheckpointKind::Onnx ? refusalOfOnnx(path) : std::nullopt) {
        weights->whyNoModel = msg("%1 %2").with(refusal->cause(), refusal->remedy());
        job.note(weights->whyNoModel);
    }
    std::ranges::transform(file.files, std::back_inserter(weights->stamps), FileStamp::of);
    weights->sets = weightSetsOf(file);
    weights->tree = treeOf(file.tensors, true);
    return weights;
}

TensorView viewTensor(const StoredWeights& weights, const StoredTensor& tensor, const Job& job)
{
    for (size_t i = 0; i < weights.stamps.size(); ++i) {
        requireUnchanged(weights.file.files[i], weights.stamps[i]);
    }
    const Tensor stored = tensor.read(job);
    if (stored.dtype() == DType::Complex64 || stored.dtype() == DType::Complex128) {
        refuseTensorType(tensor.type);
    }
    const Tensor flat = stored.reshaped({stored.count()});
    TensorView view;
    Histogram histogram;
    double sum = 0;
    double squares = 0;
    for (int64_t first = 0; first < flat.count(); first += valuesAtOnce) {
        job.checkStop();
        const Tensor piece = flat.rows(first, std::min(valuesAtOnce, flat.count() - first));
        const Tensor values = piece.clone().as(DType::Float32);
        piece.extent().release();
        histogram.add(values.values<float>());
        for (const double value : values.values<float>()) {
            sum += std::isfinite(value) ? value : 0;
            squares += std::isfinite(value) ? value * value : 0;
            view.zeros += value == 0 ? 1 : 0;
        }
    }
    const auto finite = static_cast<double>(std::max<int64_t>(histogram.count(), 1));
    view.values = histogram.evenBins(storedWeightBins);
    view.min = histogram.min();
    view.max = histogram.max();
    view.mean = sum / finite;
    view.deviation = std::sqrt(std::max((squares / finite) - (view.mean * view.mean), 0.0));
    view.notFinite = flat.count() - histogram.count();
    return view;
}

} // namespace bitpress
