#include "engine/data/samples.h"

#include "engine/core/digest.h"
#include "engine/core/error.h"
#include "engine/core/lanes.h"
#include "engine/core/text.h"
#include "engine/data/decoded_dataset.h"
#include "engine/data/noise_inputs.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/runner.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>
#include <ranges>
#include <set>

namespace bitpress {
namespace {

// Caps a batch's logits at 256 MB, since a language model scores its vocabulary at every token.
constexpr int64_t mostScoresInBatch = int64_t{64} << 20;
// A model with state is run on up to this many of the samples that precede each in its source.
constexpr int64_t longestHistory = 15;

bool isFinite(const Tensor& tensor)
{
    if (!isFloating(tensor.dtype())) {
        return true;
    }
    const Tensor floats = tensor.as(DType::Float32);
    const std::span<float> values = floats.values<float>();
    FloatLanes zerosOrNan{};
    for (size_t i = 0; i < values.size(); i += laneCount) {
        zerosOrNan += loadLanes(&values[i], values.size() - i) * 0.0F;
    }
    return std::ranges::none_of(std::bit_cast<std::array<float, laneCount>>(zerosOrNan),
                                [](float lane) { return std::isnan(lane); });
}

/// Whether the tensor is finite, or is an additive attention mask, where -inf hides a position.
bool isFiniteOrMask(const Tensor& tensor, const InputPort& port)
{
    if (isFinite(tensor)) {
        return true;
    }
    const Tensor floats = tensor.as(DType::Float32);
    const std::string name = toLower(port.name);
    const bool isNamedSo =
        name.find("mask") != std::string::npos || name.find("bias") != std::string::npos;
    return std::ranges::all_of(floats.values<float>(), [&](float value) {
        return value == -HUGE_VALF || (isNamedSo ? std::isfinite(value) : value == 0);
    });
}

std::vector<std::vector<Tensor>> loadAll(const Dataset& dataset,
                                         const std::vector<int64_t>& indices, const Job& job)
{
    std::vector<std::vector<Tensor>> samples(indices.size());
    const auto load = [&](int64_t position) {
        job.checkStop();
        samples[position] = dataset.load(indices[position]);
    };
    if (dataset.loadsInParallel()) {
        forEachInParallel(std::ssize(indices), load);
    } else {
        std::ranges::for_each(std::views::iota(int64_t{0}, std::ssize(indices)), load);
    }
    return samples;
}

/// Pads each [1, length] tensor to the longest, on the right so that token positions do not shift.
void padToLongest(std::vector<Tensor>& column, int64_t fill)
{
    const int64_t longest = std::ranges::max(column, {}, &Tensor::count).count();
    for (Tensor& tokens : column) {
        const Tensor given = tokens.as(DType::Int64);
        std::vector<int64_t> values(given.values<int64_t>().begin(), given.values<int64_t>().end());
        values.resize(longest, fill);
        tokens = Tensor::of(values, {1, longest}).as(tokens.dtype());
    }
}

std::vector<bool> realTokensOf(const Tensor& mask)
{
    const Tensor values = mask.as(DType::Float32);
    std::vector<bool> real;
    for (const float value : values.values<float>()) {
        real.push_back(value != 0);
    }
    return real;
}

/// A language model's label for each token is the token after it.
std::vector<int64_t> nextTokens(const Tensor& ids, const GroundTruth& groundTruth)
{
    const Tensor tokens = ids.as(DType::Int64);
    std::vector<int64_t> labels(groundTruth.realTokens.size(), ignoredLabel);
    for (size_t i = 0; i < labels.size(); ++i) {
        if ((i + 1) % groundTruth.length() != 0 && groundTruth.realTokens[i] &&
            groundTruth.realTokens[i + 1]) {
            labels[i] = tokens.values<int64_t>()[i + 1];
        }
    }
    return labels;
}

/// Stratifies `order`: spreads each class evenly over it, keeping the order within each class.
void spreadClasses(std::vector<int64_t>& order, const Dataset& dataset, std::mt19937_64& random)
{
    std::map<int64_t, std::vector<int64_t>> members;
    for (const int64_t index : order) {
        members[dataset.labelsOf(index).at(0)].push_back(index);
    }
    std::vector<double> places(order.size());
    for (const auto& [label, indices] : members) {
        const double phase = std::ldexp(static_cast<double>(random() >> 11), -53);
        for (size_t rank = 0; rank < indices.size(); ++rank) {
            places[indices[rank]] =
                (static_cast<double>(rank) + phase) / static_cast<double>(indices.size());
        }
    }
    std::ranges::stable_sort(order, {}, [&](int64_t index) { return places[index]; });
}

/// Samples that come as arrays have no photo but the input itself, and their masks are numbers.
void completeForImages(Annotation& annotation, const Shape& input, AnnotationKind kind)
{
    if (annotation.frame.photo.width == 0) {
        annotation.frame.photo = annotation.frame.input = {input[input.size() - 2], input.back()};
    }
    if (kind == AnnotationKind::Mask && !annotation.values.empty()) {
        constexpr double unlabelled = 255;
        std::ranges::replace_if(
            annotation.values, [](double value) { return !(value >= 0 && value < unlabelled); },
            ignoredPixel);
        annotation.mask = Tensor::of(std::exchange(annotation.values, {}),
                                     {annotation.frame.photo.height, annotation.frame.photo.width})
                              .as(DType::Int32);
    }
}

} // namespace

std::vector<Tensor> Batch::withoutPadding(std::vector<Tensor> outputs) const
{
    for (Tensor& output : outputs) {
        if (output.rank() > 0 && output.shape()[0] == paddedSize) {
            output = output.rows(0, size());
        }
    }
    return outputs;
}

std::vector<Tensor> Batch::answerOf(Runner& runner, const Job& job) const
{
    return withoutPadding(inputSpec->task.writesText ? scoresAndTexts(*runner.decoder(), *this, job)
                                                     : runner.run(inputs, job));
}

Samples::Samples(std::shared_ptr<const Dataset> dataset, const InputSpec& inputSpec,
                 std::optional<uint64_t> seed)
    : m_dataset(std::move(dataset)), m_inputSpec(std::make_shared<InputSpec>(inputSpec)),
      m_order(m_dataset->size()),
      m_largestBatch(variesInSize() ? 1 : std::numeric_limits<int64_t>::max())
{
    std::iota(m_order.begin(), m_order.end(), 0);
    if (!seed) {
        return;
    }
    // std::shuffle differs between standard libraries, and recipes must be reproducible anywhere.
    std::mt19937_64 random(*seed);
    for (size_t count = m_order.size(); count > 1; --count) {
        std::swap(m_order[count - 1], m_order[random() % count]);
    }
    if (inputSpec.task.kind->info().labelUnit == LabelUnit::Sample &&
        !m_dataset->labelsOf(0).empty()) {
        spreadClasses(m_order, *m_dataset, random);
    }
    for (const int64_t index : std::exchange(m_order, {})) {
        const Part part = m_dataset->partOf(index);
        for (int64_t i = 0; i < part.count && part.index == 0; ++i) {
            m_order.push_back(index + i);
        }
    }
}

Samples Samples::withTask(const Task* task) const
{
    Samples others = *this;
    if (m_dataset) {
        others.m_inputSpec = std::make_shared<InputSpec>(m_inputSpec->withTask(task));
    }
    return others;
}

Samples Samples::heldOut(std::optional<uint64_t> seed) const
{
    const std::shared_ptr<const Dataset> apart = m_dataset->heldOut();
    return apart ? Samples(apart, *m_inputSpec, seed) : Samples();
}

Samples Samples::slice(int64_t first, int64_t count) const
{
    Samples part;
    part.m_dataset = m_dataset;
    part.m_inputSpec = m_inputSpec;
    part.m_largestBatch = m_largestBatch;
    part.m_draw = m_draw;
    part.m_redrawnFrom = m_redrawnFrom + first;
    const auto begin = m_order.begin() + std::min(first, size());
    part.m_order.assign(begin, begin + std::min<int64_t>(count, m_order.end() - begin));
    return part;
}

Samples Samples::evaluationSubset(int64_t count) const
{
    const TaskInfo& task = m_inputSpec->task.kind->info();
    if (empty() || !task.predictsNextToken) {
        constexpr int64_t enoughAnswers = 256;
        return slice(0, task.answersInSample > 1
                            ? std::min(count, enoughAnswers / task.answersInSample)
                            : count);
    }
    constexpr int64_t tokens = 2048;
    constexpr int64_t fewest = 8;
    const int64_t length = std::max<int64_t>(largestShapes().at(0).back(), 1);
    return slice(0, std::min(count, std::max(tokens / length, fewest)));
}

Samples Samples::pick(const std::vector<int64_t>& positions) const
{
    Samples part = slice(0, 0);
    for (const int64_t position : positions) {
        part.m_order.push_back(m_order.at(position));
    }
    return part;
}

Samples Samples::followedBy(const Samples& others) const
{
    Samples both = *this;
    both.m_order.insert(both.m_order.end(), others.m_order.begin(), others.m_order.end());
    return both;
}

std::vector<Samples> Samples::furtherDraws() const
{
    constexpr int64_t mostDraws = 8;
    constexpr int64_t enoughRuns = 512;
    const TaskSpec& task = m_inputSpec->task;
    // The user's metric gets one answer for each sample.
    const bool varies =
        !m_inputSpec->signature.noise.empty() && !task.actions.empty() && !task.userMetric;
    std::vector<Samples> copies;
    for (int64_t draw = 1; varies && !empty() && draw < mostDraws && draw * size() < enoughRuns;
         ++draw) {
        Samples& copy = copies.emplace_back(*this);
        copy.m_draw = draw;
        copy.m_redrawnFrom = 0;
    }
    return copies;
}

Samples Samples::without(const Samples& others, const Job& job) const
{
    std::map<size_t, std::vector<int64_t>> unread; // indices into `others`, by rough key
    for (const int64_t index : others.m_order) {
        job.checkStop();
        unread[others.m_dataset->roughKeyOf(index)].push_back(index);
    }
    std::set<size_t> contents;
    const auto isAmongOthers = [&](int64_t index) {
        job.checkStop();
        const auto alike = unread.find(m_dataset->roughKeyOf(index));
        if (alike == unread.end()) {
            return false;
        }
        for (const int64_t other : std::exchange(alike->second, {})) {
            job.checkStop();
            contents.insert(others.m_dataset->contentKeyOf(other));
        }
        return contents.contains(m_dataset->contentKeyOf(index));
    };
    Samples rest = *this;
    std::pair<int64_t, bool> lastWhole{-1, false};
    std::erase_if(rest.m_order, [&](int64_t index) {
        const Part part = m_dataset->partOf(index);
        if (part.whole != lastWhole.first) {
            lastWhole = {part.whole,
                         std::ranges::all_of(std::views::iota(part.whole, part.whole + part.count),
                                             isAmongOthers)};
        }
        return lastWhole.second;
    });
    return rest;
}

std::string Samples::fingerprint() const
{
    std::string text = std::to_string(m_draw) + "\n";
    for (const int64_t index : m_order) {
        const FileStamp stamp = m_dataset->stampOf(index);
        text += m_dataset->nameOf(index) + " " + std::to_string(stamp.size) + " " +
                std::to_string(stamp.modified.time_since_epoch().count()) + "\n";
    }
    return sha256(text);
}

std::string Samples::digest(const Job& job) const
{
    std::string digests;
    for (const int64_t index : m_order) {
        job.checkStop();
        digests += m_dataset->digestOf(index);
    }
    return sha256(digests);
}

std::vector<Shape> Samples::largestShapes() const
{
    std::vector<Shape> shapes;
    std::ranges::transform(m_dataset->load(m_dataset->largest()), std::back_inserter(shapes),
                           &Tensor::shape);
    return shapes;
}

Samples Samples::inBatchesOfAtMost(int64_t size) const
{
    Samples bounded = *this;
    bounded.m_largestBatch = std::min(size, m_largestBatch);
    return bounded;
}

int64_t Samples::batchSizeFor(int64_t wanted) const
{
    const Signature& signature = m_inputSpec->signature;
    const TaskSpec& task = m_inputSpec->task;
    if (variesInSize()) {
        return 1;
    }
    if (!empty() && !m_dataset->padding().empty() && !signature.maskInput()) {
        wanted = 1; // without a mask, the model would read padding as text
    }
    if (task.kind->info().labelUnit != LabelUnit::Sample && task.classCount > 0) {
        const int64_t length = task.writesText
                                   ? mostScoredTokens
                                   : m_inputSpec->card.text.value_or(TextPreprocessing{}).maxLength;
        wanted = std::min(wanted, mostScoresInBatch / (length * task.classCount));
    }
    return std::clamp(std::min(wanted, m_largestBatch), signature.batch.min, signature.batch.max);
}

void Samples::forEachBatch(int64_t wantedSize, const Job& job,
                           const std::function<void(const Batch&)>& visit) const
{
    const int64_t step = batchSizeFor(wantedSize);
    for (int64_t first = 0; first < size(); first += step) {
        visit(slice(first, step).batch(job));
    }
}

Batch Samples::batch(const Job& job) const
{
    Batch batch = singleCall(job);
    const int64_t history = m_inputSpec->signature.state.empty()
                                ? 0
                                : std::min(longestHistory, std::ranges::min(m_order));
    for (int64_t back = history; back > 0; --back) {
        Samples earlier = *this;
        std::ranges::transform(m_order, earlier.m_order.begin(),
                               [back](int64_t index) { return index - back; });
        std::ranges::copy(earlier.singleCall(job).inputs, std::back_inserter(batch.inputs));
    }
    return batch;
}

Batch Samples::singleCall(const Job& job) const
{
    const Signature& signature = m_inputSpec->signature;
    const std::vector<InputPort>& ports = signature.inputs;
    const std::vector<int64_t> padding = m_dataset->padding();
    std::vector<std::vector<Tensor>> columns(ports.size());
    std::map<size_t, std::vector<Tensor>> demonstrations; // by output
    std::vector<int64_t> seeds;
    m_dataset->prefetch(m_order, job);
    for (const std::vector<Tensor>& inputs : loadAll(*m_dataset, m_order, job)) {
        const int64_t index = m_order[seeds.size()];
        const std::vector<Tensor> actions = m_dataset->demonstrationOf(index);
        for (size_t i = 0; i < actions.size(); ++i) {
            demonstrations[i].push_back(actions[i]);
        }
        // The noise varies with the dataset's size too.
        seeds.push_back((m_dataset->size() << 20) + (m_draw * m_dataset->size()) + index);
        for (size_t i = 0; i < ports.size(); ++i) {
            if (!isFiniteOrMask(inputs[i], ports[i])) {
                throw inputError(msg("The sample %1 has NaN or an infinity in \"%2\".")
                                     .with(m_dataset->nameOf(index), ports[i].name),
                                 msg("Repair the sample, or remove it."));
            }
            if (padding.empty() && !columns[i].empty() &&
                inputs[i].shape() != columns[i][0].shape()) {
                throw inputError(msg("The sample %1 has another shape than the one before it.")
                                     .with(m_dataset->nameOf(index)),
                                 msg("Crop the samples to one size, or set batch_size to 1."));
            }
            columns[i].push_back(inputs[i]);
        }
    }
    std::vector<Shape> shapes;
    for (size_t i = 0; i < ports.size(); ++i) {
        if (!padding.empty() && !isFloating(ports[i].dtype)) {
            padToLongest(columns[i], padding[i]);
        }
        shapes.push_back(columns[i].at(0).shape());
    }
    Batch batch{.paddedSize = acceptedBatchSize(shapes), .inputSpec = m_inputSpec};
    for (size_t i = 0; i < ports.size(); ++i) {
        const Tensor last = columns[i].at(size() - 1);
        columns[i].resize(batch.paddedSize, last);
        batch.inputs.push_back(ports[i].batched ? Tensor::concatenate(columns[i]) : last);
    }
    batch.groundTruth = groundTruthOf(batch.inputs);
    for (const auto& [output, chunks] : demonstrations) {
        batch.groundTruth.actions.push_back(Tensor::concatenate(chunks));
    }
    std::ranges::copy(drawNoise(signature, batch.inputs, seeds), std::back_inserter(batch.inputs));
    return batch;
}

int64_t Samples::acceptedBatchSize(const std::vector<Shape>& shapes) const
{
    const Signature& signature = m_inputSpec->signature;
    const int64_t least = std::max(size(), signature.batch.min);
    if (const std::optional<int64_t> accepted = signature.batchSizeFrom(least, shapes)) {
        return *accepted;
    }
    throw inputError(
        msg("The sample %1 has a size that the model was not exported for. It needs %2.")
            .with(nameOf(0), signature.brokenGuard(shapes, least).value_or("")),
        msg("Resize the samples, or export the model with an example of their size."));
}

GroundTruth Samples::groundTruthOf(const std::vector<Tensor>& inputs) const
{
    const Signature& signature = m_inputSpec->signature;
    const TaskInfo& task = m_inputSpec->task.kind->info();
    GroundTruth groundTruth{size()};
    if (m_draw > 0) {
        groundTruth.redrawnFrom = m_redrawnFrom;
    }
    if (const std::optional<size_t> mask = signature.maskInput()) {
        groundTruth.realTokens = realTokensOf(inputs[*mask].rows(0, size()));
    }
    if (const AnnotationKind kind = m_inputSpec->task.annotation(); kind != AnnotationKind::None) {
        for (const int64_t index : m_order) {
            Annotation& annotation =
                groundTruth.annotations.emplace_back(m_dataset->annotationOf(index));
            annotation.part = m_dataset->partOf(index);
            if (kind == AnnotationKind::Boxes || kind == AnnotationKind::Mask) {
                completeForImages(annotation, inputs[0].shape(), kind);
            }
        }
    }
    if (task.predictsNextToken) {
        groundTruth.labels = nextTokens(inputs[*signature.inputNamed("input_ids")], groundTruth);
        const size_t length = groundTruth.labels.size() / m_order.size();
        for (size_t row = 0; row < m_order.size(); ++row) {
            const int64_t unscored = std::max<int64_t>(m_dataset->promptOf(m_order[row]) - 1, 0);
            std::ranges::fill(std::span(groundTruth.labels).subspan(row * length, unscored),
                              ignoredLabel);
        }
        return groundTruth;
    }
    for (const int64_t index : m_order) {
        std::vector<int64_t> labels = m_dataset->labelsOf(index);
        if (task.labelUnit == LabelUnit::Token && !labels.empty()) {
            labels.resize(groundTruth.length(), ignoredLabel);
        }
        groundTruth.labels.insert(groundTruth.labels.end(), labels.begin(), labels.end());
    }
    return groundTruth;
}

} // namespace bitpress
