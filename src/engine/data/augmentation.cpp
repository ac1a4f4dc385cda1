#include "engine/data/augmentation.h"

#include "engine/data/image_dataset.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/upsample_bicubic2d.h>

#include <cmath>
#include <numeric>
#include <random>

namespace bitpress {
namespace {

constexpr double smallestCropSide = 0.65;
constexpr double contrastSpread = 0.2;
constexpr double tintSpread = 0.06;
constexpr double shareOfSwappedTokens = 0.12;

/// Avoids the standard distributions, whose output differs between standard libraries.
class Dice {
public:
    Dice(uint64_t seed, int64_t index) : m_random((seed << 32U) + static_cast<uint64_t>(index)) {}

    double between(double low, double high)
    {
        return std::lerp(low, high, std::ldexp(static_cast<double>(m_random() >> 11U), -53));
    }

    int64_t below(int64_t end) { return static_cast<int64_t>(m_random() % end); }

    /// A random stretch of an axis: its start and its length.
    std::pair<int64_t, int64_t> stretchOf(int64_t size, double leastShare, double mostShare)
    {
        const int64_t length = std::clamp<int64_t>(
            std::llround(between(leastShare, mostShare) * static_cast<double>(size)), 1, size);
        return {below(size - length + 1), length};
    }

private:
    std::mt19937_64 m_random;
};

bool takesPhotos(const InputSpec& inputSpec)
{
    return inputSpec.card.preprocessing && takesOneImage(inputSpec.signature);
}

bool readsWholeTexts(const InputSpec& inputSpec)
{
    return inputSpec.takesText() && !inputSpec.task.scoresNextTokens();
}

/// `photo` is [1, colours, height, width].
at::Tensor variedPhoto(const at::Tensor& photo, Dice& dice)
{
    const auto [top, height] = dice.stretchOf(photo.size(2), smallestCropSide, 1);
    const auto [left, width] = dice.stretchOf(photo.size(3), smallestCropSide, 1);
    at::Tensor varied = at::upsample_bicubic2d(photo.narrow(2, top, height).narrow(3, left, width),
                                               photo.sizes().slice(2), false);
    const double low = photo.min().item().toDouble();
    const double high = photo.max().item().toDouble();
    const double contrast = 1 + dice.between(-contrastSpread, contrastSpread);
    varied.lerp_(varied.mean(), 1 - contrast);
    for (int64_t colour = 0; colour < photo.size(1); ++colour) {
        varied.select(1, colour).add_(dice.between(-tintSpread, tintSpread) * (high - low));
    }
    varied.clamp_(low, high);
    return dice.below(2) == 0 ? varied.flip(3) : varied;
}

/// Overwrites inner tokens with those of another text: a run of them, and some single ones.
Tensor mixedTokens(const Tensor& own, const Tensor& other, Dice& dice)
{
    const Tensor mixed = own.as(DType::Int64).clone();
    const Tensor theirs = other.as(DType::Int64);
    if (mixed.count() < 3 || theirs.count() < 3) {
        return own;
    }
    const std::span<int64_t> to = mixed.values<int64_t>().subspan(1, mixed.count() - 2);
    const std::span<int64_t> from = theirs.values<int64_t>().subspan(1, theirs.count() - 2);
    const auto [start, length] = dice.stretchOf(std::ssize(to), 0, 0.6);
    const int64_t offset = dice.below(std::ssize(from));
    for (int64_t i = 0; i < std::ssize(to); ++i) {
        if (i >= start && i < start + length) {
            to[i] = from[(offset + i) % from.size()];
        } else if (dice.between(0, 1) < shareOfSwappedTokens) {
            to[i] = from[dice.below(std::ssize(from))];
        }
    }
    return mixed.as(own.dtype());
}

class AugmentedDataset : public Dataset {
public:
    AugmentedDataset(std::vector<Samples> sources, int64_t count, uint64_t seed)
        : m_sources(std::move(sources)), m_seed(seed)
    {
        for (const Samples& source : m_sources) {
            for (int64_t position = 0; position < source.size(); ++position) {
                m_originals.emplace_back(&source.dataset(), source.indexAt(position));
            }
        }
        std::vector<int32_t> order(m_originals.size());
        std::iota(order.begin(), order.end(), 0);
        for (Dice dice(seed, -1); std::ssize(m_order) < count;) {
            for (int64_t left = std::ssize(order); left > 1; --left) {
                std::swap(order[left - 1], order[dice.below(left)]);
            }
            m_order.insert(m_order.end(), order.begin(), order.end());
        }
        m_order.resize(count);
    }

    int64_t size() const override { return std::ssize(m_order); }

    std::vector<Tensor> load(int64_t index) const override
    {
        std::vector<Tensor> inputs = original(m_order.at(index));
        if (index < std::ssize(m_originals)) {
            return inputs;
        }
        const InputSpec& inputSpec = m_sources[0].inputSpec();
        Dice dice(m_seed, index);
        if (takesPhotos(inputSpec) && inputs[0].dtype() == DType::Float32) {
            inputs[0] = patchedPhoto(inputs[0], dice);
        } else if (readsWholeTexts(inputSpec)) {
            const size_t ids = *inputSpec.signature.inputNamed("input_ids");
            inputs[ids] =
                mixedTokens(inputs[ids], original(dice.below(std::ssize(m_originals)))[ids], dice);
        }
        return inputs;
    }

    void prefetch(const std::vector<int64_t>& indices, const Job& job) const override
    {
        std::map<const Dataset*, std::vector<int64_t>> wanted;
        for (const int64_t index : indices) {
            const auto& [dataset, own] = m_originals[m_order.at(index)];
            wanted[dataset].push_back(own);
        }
        for (const auto& [dataset, some] : wanted) {
            dataset->prefetch(some, job);
        }
    }

    bool loadsInParallel() const override { return first().loadsInParallel(); }
    bool variesInSize() const override { return first().variesInSize(); }
    std::vector<int64_t> padding() const override { return first().padding(); }

    std::string nameOf(int64_t index) const override
    {
        const auto& [dataset, own] = m_originals[m_order.at(index)];
        return dataset->nameOf(own);
    }

    FileStamp stampOf(int64_t index) const override
    {
        const auto& [dataset, own] = m_originals[m_order.at(index)];
        return dataset->stampOf(own);
    }

private:
    const Dataset& first() const { return m_sources[0].dataset(); }

    std::vector<Tensor> original(int64_t number) const
    {
        return m_originals[number].first->load(m_originals[number].second);
    }

    /// Half of the photos get a patch of another, as in CutMix (Yun et al. 2019).
    Tensor patchedPhoto(const Tensor& own, Dice& dice) const
    {
        const bool hasColoursLast = own.shape()[3] < own.shape()[1] && own.shape()[3] <= 4;
        const auto varied = [&](const Tensor& photo) {
            return variedPhoto(toAten(photo).movedim(hasColoursLast ? 3 : 1, 1), dice);
        };
        const at::Tensor photo = varied(own);
        if (!variesInSize() && dice.below(2) == 0) {
            const at::Tensor other = varied(original(dice.below(std::ssize(m_originals)))[0]);
            const auto [top, height] = dice.stretchOf(photo.size(2), 0.4, 0.9);
            const auto [left, width] = dice.stretchOf(photo.size(3), 0.4, 0.9);
            photo.narrow(2, top, height)
                .narrow(3, left, width)
                .copy_(other.narrow(2, top, height).narrow(3, left, width));
        }
        return fromAten(photo.movedim(1, hasColoursLast ? 3 : 1).contiguous());
    }

    std::vector<Samples> m_sources;
    uint64_t m_seed;
    std::vector<std::pair<const Dataset*, int64_t>> m_originals;
    /// For each sample, its place in `m_originals`.
    std::vector<int32_t> m_order;
};

} // namespace

bool canAugment(const InputSpec& inputSpec)
{
    return takesPhotos(inputSpec) || readsWholeTexts(inputSpec) ||
           !inputSpec.signature.noise.empty();
}

Samples augmented(const std::vector<Samples>& sources, int64_t count, uint64_t seed)
{
    return Samples(std::make_shared<AugmentedDataset>(sources, count, seed), sources[0].inputSpec(),
                   std::nullopt)
        .inBatchesOfAtMost(sources[0].largestBatch());
}

} // namespace bitpress
