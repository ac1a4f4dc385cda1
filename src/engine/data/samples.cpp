#include "engine/data/samples.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace bitpress {
namespace {

bool isFinite(const Tensor& tensor)
{
    if (!isFloating(tensor.dtype())) {
        return true;
    }
    const Tensor floats = tensor.as(DType::Float32);
    return std::ranges::all_of(floats.values<float>(), [](float v) { return std::isfinite(v); });
}

} // namespace

std::vector<Tensor> Batch::withoutPadding(std::vector<Tensor> outputs) const
{
    for (Tensor& output : outputs) {
        if (output.rank() > 0 && output.shape()[0] == paddedSize) {
            output = output.rows(0, size);
        }
    }
    return outputs;
}

Samples::Samples(std::shared_ptr<const Dataset> dataset, Signature signature, uint64_t seed)
    : m_dataset(std::move(dataset)), m_signature(std::move(signature)), m_order(m_dataset->size())
{
    std::iota(m_order.begin(), m_order.end(), 0);
    // std::shuffle differs between standard libraries, and a recipe must repeat anywhere.
    std::mt19937_64 random(seed);
    for (size_t count = m_order.size(); count > 1; --count) {
        std::swap(m_order[count - 1], m_order[random() % count]);
    }
}

Samples Samples::slice(int64_t first, int64_t count) const
{
    Samples part;
    part.m_dataset = m_dataset;
    part.m_signature = m_signature;
    const auto begin = m_order.begin() + std::min(first, size());
    part.m_order.assign(begin, begin + std::min<int64_t>(count, m_order.end() - begin));
    return part;
}

Samples Samples::without(const Samples& others) const
{
    std::set<std::string> names;
    for (const int64_t index : others.m_order) {
        names.insert(others.m_dataset->nameOf(index));
    }
    Samples rest = *this;
    std::erase_if(rest.m_order,
                  [&](int64_t index) { return names.contains(m_dataset->nameOf(index)); });
    return rest;
}

std::string Samples::fingerprint() const
{
    std::string text;
    for (const int64_t index : m_order) {
        const FileStamp stamp = m_dataset->stampOf(index);
        text += m_dataset->nameOf(index) + " " + std::to_string(stamp.size) + " " +
                std::to_string(stamp.modified.time_since_epoch().count()) + "\n";
    }
    return sha256(text);
}

void Samples::forEachBatch(int64_t wantedSize, const Job& job,
                           const std::function<void(const Batch&)>& visit) const
{
    const int64_t step = std::clamp(wantedSize, m_signature.batch.min, m_signature.batch.max);
    for (int64_t first = 0; first < size(); first += step) {
        visit(slice(first, step).batch(job));
    }
}

Batch Samples::batch(const Job& job) const
{
    const std::vector<InputPort>& ports = m_signature.inputs;
    Batch batch{.size = size(), .paddedSize = std::max(size(), m_signature.batch.min)};
    std::vector<std::vector<Tensor>> columns(ports.size());
    for (const int64_t index : m_order) {
        job.checkStop();
        const std::vector<Tensor> inputs = m_dataset->load(index);
        for (size_t i = 0; i < ports.size(); ++i) {
            if (!isFinite(inputs[i])) {
                throw inputError(msg("The sample %1 has NaN or an infinity in \"%2\".")
                                     .with(m_dataset->nameOf(index), ports[i].name),
                                 msg("Repair the sample, or remove it."));
            }
            if (!columns[i].empty() && inputs[i].shape() != columns[i][0].shape()) {
                throw inputError(msg("The sample %1 has another shape than the one before it.")
                                     .with(m_dataset->nameOf(index)),
                                 msg("Crop the samples to one size, or set batch_size to 1."));
            }
            columns[i].push_back(inputs[i]);
        }
        if (hasLabels()) {
            batch.labels.push_back(m_dataset->labels()[index]);
        }
    }
    for (size_t i = 0; i < ports.size(); ++i) {
        const Tensor last = columns[i].at(size() - 1);
        columns[i].resize(batch.paddedSize, last);
        batch.inputs.push_back(ports[i].batched ? Tensor::concatenate(columns[i]) : last);
    }
    return batch;
}

} // namespace bitpress
