#include "engine/tasks/segmentation/segmentation.h"

#include "engine/core/text.h"
#include "engine/metrics/answer.h"
#include "engine/metrics/bootstrap_meter.h"
#include "engine/metrics/proxy.h"
#include "engine/tasks/segmentation/masks.h"

#include <cmath>
#include <map>

namespace bitpress {
namespace {

/// Points of mIoU for each percent of changed pixels, which are as often gains as losses.
constexpr double weightOfChangedPixels = 0.2;
constexpr int64_t regionsInMask = 8;
constexpr size_t regionsToName = 4;
/// Agreement is counted on masks of at most this many pixels a side.
constexpr int64_t comparedSide = 256;

const Metric* miouMetric()
{
    static const Metric metric{"miou", msg("mIoU"), true,
                               Measure{"miou", msg("points of mIoU lost")}};
    return &metric;
}

const Metric* pixelAgreement()
{
    static const Metric metric{.name = "pixel_agreement",
                               .title = msg("Agreeing pixels"),
                               .asAgreement = msg("%1 of pixels have the same class")};
    return &metric;
}

const Measure* changedPixels()
{
    static const Measure measure{"changed_pixels",
                                 msg("points of mIoU lost (estimated from agreeing pixels)"), true};
    return &measure;
}

/// The mean is over the classes that are labelled or predicted anywhere.
class OverlapMeter : public BootstrapMeter {
public:
    explicit OverlapMeter(TaskSpec spec) : BootstrapMeter({miouMetric()}), m_spec(std::move(spec))
    {
    }

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            if (const Annotation& truth = groundTruth.annotations[sample]; truth.isLabelled) {
                addMask(readMask(m_spec, outputs[0], sample, truth.frame).values<int32_t>(),
                        truth.mask.values<int32_t>());
            }
        }
    }

protected:
    int64_t labelledSamples() const override { return m_photos; }

    Statistic statistic() const override
    {
        return [this](std::span<const int> counts) {
            std::vector<Contribution> drawn;
            for (const auto& [sample, shared, either, category] : m_overlaps) {
                if (counts[sample] > 0) {
                    drawn.push_back(
                        {0, shared * counts[sample], either * counts[sample], category});
                }
            }
            return std::vector<double>{drawn.empty() ? NAN : meanOfRatios(drawn).value};
        };
    }

private:
    void addMask(std::span<const int32_t> given, std::span<const int32_t> labelled)
    {
        std::vector<Contribution> classes;
        for (size_t i = 0; i < given.size(); ++i) {
            if (given[i] == ignoredPixel || labelled[i] == ignoredPixel) {
                continue;
            }
            classes.resize(std::max<size_t>(classes.size(), std::max(given[i], labelled[i]) + 1));
            classes[labelled[i]].denominator += 1;
            (given[i] == labelled[i] ? classes[given[i]].numerator
                                     : classes[given[i]].denominator) += 1;
        }
        for (int64_t category = 0; category < std::ssize(classes); ++category) {
            if (const Contribution& counts = classes[category]; counts.denominator > 0) {
                m_overlaps.push_back({m_photos, counts.numerator, counts.denominator, category});
            }
        }
        ++m_photos;
    }

    TaskSpec m_spec;
    /// Each photo's intersection and union, grouped by class.
    std::vector<Contribution> m_overlaps;
    int64_t m_photos = 0;
};

struct PixelCounts {
    double all = 0;
    /// Those that either model gives another class than 0, which is usually the background.
    double foreground = 0;
    double changed = 0;

    PixelCounts(const Tensor& expected, const Tensor& actual)
    {
        const std::span<const int32_t> before = expected.values<int32_t>();
        const std::span<const int32_t> after = actual.values<int32_t>();
        for (size_t i = 0; i < before.size(); ++i) {
            all += before[i] != ignoredPixel ? 1 : 0;
            foreground += before[i] > 0 || after[i] > 0 ? 1 : 0;
            changed += before[i] != after[i] ? 1 : 0;
        }
    }
};

class PixelMeter : public AgreementMeter {
public:
    explicit PixelMeter(TaskSpec spec) : m_spec(std::move(spec)) {}

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            const PhotoFrame frame = groundTruth.annotations[sample].frame.shrunkTo(comparedSide);
            const PixelCounts counts(readMask(m_spec, expected[0], sample, frame),
                                     readMask(m_spec, actual[0], sample, frame));
            const int64_t photo = std::ssize(m_same);
            m_same.push_back({photo, counts.all - counts.changed, counts.all});
            m_changed.push_back({photo, counts.changed, counts.foreground});
        }
    }

    Scores result() const override
    {
        return {{pixelAgreement(), withinShares(meanOfRatios(m_same))}};
    }

    std::optional<Loss> standIn() const override
    {
        const Loss loss{inPoints(meanOfRatios(m_changed), weightOfChangedPixels), changedPixels()};
        return std::ranges::any_of(m_changed, &Contribution::denominator) ? std::optional(loss)
                                                                          : std::nullopt;
    }

private:
    TaskSpec m_spec;
    std::vector<Contribution> m_same;
    std::vector<Contribution> m_changed;
};

/// The largest classes with their shares: "road 41%, sky 30%".
Message describeRegions(const TaskSpec& spec, const Tensor& mask)
{
    std::map<int32_t, int64_t> pixels;
    for (const int32_t category : mask.values<int32_t>()) {
        ++pixels[category];
    }
    pixels.erase(ignoredPixel);
    std::vector<std::pair<int32_t, int64_t>> largest(pixels.begin(), pixels.end());
    std::ranges::stable_sort(largest, std::greater(), &std::pair<int32_t, int64_t>::second);
    std::vector<std::string> parts;
    parts.reserve(largest.size());
    for (const auto& [category, count] : largest) {
        const double percent = 100 * static_cast<double>(count) / static_cast<double>(mask.count());
        parts.push_back(spec.className(category) + " (" + formatFixed(percent, 0) + "%)");
    }
    return Message::verbatim(joinSome(parts, regionsToName));
}

class Segmentation : public Task {
public:
    Segmentation()
        : Task({.name = "segmentation",
                .title = msg("Segmentation"),
                .metrics = {miouMetric()},
                .annotation = AnnotationKind::Mask,
                .agreements = {pixelAgreement()},
                .standIn = changedPixels(),
                .answersInSample = regionsInMask})
    {
    }

    void fit(TaskSpec& spec, const Signature& signature, const ModelCard& card) const override
    {
        const auto& [dtype, axes] =
            signature.outputForms.empty() ? OutputForm() : signature.outputForms[0];
        const bool hasChannels = axes.size() == 4 && axes[1].isFixed();
        const int64_t channels = hasChannels ? axes[1].min : 1;
        if (!spec.takesImages || (!hasChannels && axes.size() != 3) ||
            (!isFloating(dtype) && channels > 1)) {
            throw misfit(*this, msg("That needs images as input, and a first output of [batch, "
                                    "classes, height, width] or [batch, height, width]."));
        }
        const bool isClassMap = !isFloating(dtype) && dtype != DType::Bool;
        spec.categoryCount =
            isClassMap ? std::ssize(card.classNames) : std::max<int64_t>(channels, 2);
        spec.masks = card.masks;
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<OverlapMeter>(spec);
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<PixelMeter>(spec);
    }

    void describe(const TaskSpec& spec, const SampleOutputs& sample, Answer& answer) const override
    {
        const PhotoFrame frame =
            sample.groundTruth.annotations.at(sample.sample).frame.shrunkTo(shownMaskSide);
        answer.mask = readMask(spec, sample.outputs[0], sample.sample, frame);
        const PixelCounts counts(readMask(spec, sample.reference[0], sample.sample, frame),
                                 answer.mask);
        answer.text = describeRegions(spec, answer.mask);
        answer.disagreement = counts.changed / std::max(counts.all, 1.0);
        answer.differs = answer.disagreement >= 0.01;
    }
};

} // namespace

const Task* segmentationTask()
{
    static const Segmentation instance;
    return &instance;
}

} // namespace bitpress
