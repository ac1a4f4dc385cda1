#include "engine/tasks/detection/detection.h"

#include "engine/core/text.h"
#include "engine/metrics/answer.h"
#include "engine/tasks/detection/average_precision.h"
#include "engine/tasks/detection/boxes.h"

#include <cmath>
#include <map>

namespace bitpress {
namespace {

/// Two boxes of one class are partners from this overlap on.
constexpr double leastPartnerOverlap = 0.5;
/// Points of mAP for each percent of a small `BoxMatching::mismatch`, fitted to labelled losses.
constexpr double weightOfMismatch = 0.06;
constexpr int64_t boxesInPhoto = 10;
constexpr size_t classesToName = 4;

const Metric* boxAgreement()
{
    static const Metric metric{.name = "box_agreement",
                               .title = msg("Matched boxes"),
                               .asAgreement = msg("%1 of confident boxes have a partner")};
    return &metric;
}

const Measure* unmatchedBoxes()
{
    static const Measure measure{"unmatched_boxes",
                                 msg("points of mAP lost (estimated from matched boxes)"), true};
    return &measure;
}

/// Pairs two models' boxes for one photo.
struct BoxMatching {
    std::vector<Box> expected;
    std::vector<Box> actual;
    /// Each box's partner's score; 0 if it has none.
    std::vector<double> expectedPartners;
    std::vector<double> actualPartners;
    /// The squared scores of all boxes, and the part of that which the partners do not share. Small
    /// shifts of a score or a box count by their square, as they do in the loss of mAP.
    double weight = 0;
    double mismatch = 0;

    BoxMatching(std::vector<Box> reference, std::vector<Box> candidate)
        : expected(std::move(reference)), actual(std::move(candidate)),
          expectedPartners(expected.size()), actualPartners(actual.size())
    {
        double shared = 0;
        for (size_t i = 0; i < expected.size(); ++i) {
            double best = 0;
            size_t partner = 0;
            for (size_t j = 0; j < actual.size(); ++j) {
                if (actualPartners[j] != 0 || actual[j].category != expected[i].category) {
                    continue;
                }
                const double fit = actual[j].score * likenessOf(expected[i], actual[j]);
                if (fit > best) {
                    best = fit;
                    partner = j;
                }
            }
            if (best > 0) {
                expectedPartners[i] = actual[partner].score;
                actualPartners[partner] = expected[i].score;
            }
            shared += 2 * expected[i].score * best;
            weight += expected[i].score * expected[i].score;
        }
        for (const Box& box : actual) {
            weight += box.score * box.score;
        }
        mismatch = std::max(weight - shared, 0.0);
    }

    static double likenessOf(const Box& first, const Box& second)
    {
        const bool areBothEmpty =
            first.width * first.height <= 0 && second.width * second.height <= 0;
        const double distance = (1 - overlapOf(first, second)) / (1 - leastPartnerOverlap);
        return areBothEmpty ? 1 : std::max(1 - (distance * distance), 0.0);
    }

    /// The candidate's confident boxes, and those of the reference that it lacks. A partner counts
    /// from half the confident score on, so that a box just at the limit is not called lost.
    std::vector<ShownBox> shown(const TaskSpec& spec) const
    {
        using enum MarkedText::Mark;
        const double confident = confidentScore(spec.boxes);
        std::vector<ShownBox> boxes;
        for (size_t j = 0; j < actual.size(); ++j) {
            const auto [low, high] = std::minmax(actual[j].score, actualPartners[j]);
            if (actual[j].score >= confident || (high >= confident && low >= confident / 2)) {
                boxes.push_back({actual[j], spec.className(actual[j].category),
                                 low >= confident / 2 ? Same : Differs});
            }
        }
        for (size_t i = 0; i < expected.size(); ++i) {
            if (expected[i].score >= confident && expectedPartners[i] < confident / 2) {
                boxes.push_back({expected[i], spec.className(expected[i].category), Missing});
            }
        }
        return boxes;
    }
};

class MatchedBoxMeter : public AgreementMeter {
public:
    explicit MatchedBoxMeter(TaskSpec spec) : m_spec(std::move(spec)) {}

    void add(const std::vector<Tensor>& expected, const std::vector<Tensor>& actual,
             const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            const BoxMatching matching(readBoxes(m_spec, expected, groundTruth, sample),
                                       readBoxes(m_spec, actual, groundTruth, sample));
            const std::vector<ShownBox> boxes = matching.shown(m_spec);
            const auto pairs = static_cast<double>(
                std::ranges::count(boxes, MarkedText::Mark::Same, &ShownBox::mark));
            const int64_t photo = std::ssize(m_matched);
            m_matched.push_back({photo, 2 * pairs, pairs + static_cast<double>(boxes.size())});
            m_mismatch.push_back({photo, matching.mismatch, matching.weight});
        }
    }

    Scores result() const override
    {
        return std::ranges::any_of(m_matched, &Contribution::denominator)
                   ? Scores{{boxAgreement(), withinShares(meanOfRatios(m_matched))}}
                   : Scores();
    }

    std::optional<Loss> standIn() const override
    {
        // Good files reach a mismatch of a tenth, so the weight rises later than in `inPoints`.
        const auto points = [](double share) {
            return 100 * share * std::lerp(weightOfMismatch, 1.0, share * share);
        };
        const auto [value, low, high] = withinShares(meanOfRatios(m_mismatch));
        const Loss loss{Estimate{points(value), points(low), points(high)}, unmatchedBoxes()};
        return result().empty() ? std::nullopt : std::optional(loss);
    }

private:
    TaskSpec m_spec;
    std::vector<Contribution> m_matched;
    std::vector<Contribution> m_mismatch;
};

class Detection : public Task {
public:
    Detection()
        : Task({.name = "detection",
                .title = msg("Object detection"),
                .metrics = precisionMetrics(),
                .annotation = AnnotationKind::Boxes,
                .agreements = {boxAgreement()},
                .standIn = unmatchedBoxes(),
                .answersInSample = boxesInPhoto})
    {
    }

    void fit(TaskSpec& spec, const Signature& signature, const ModelCard& card) const override
    {
        if (!spec.takesImages || !fitBoxLayout(spec, signature, card)) {
            throw misfit(*this, msg("That needs images as input, and outputs as DETR, YOLO or "
                                    "torchvision give them, in the layout that \"boxes\" names."));
        }
    }

    std::unique_ptr<ScoreMeter> newMeter(const TaskSpec& spec) const override
    {
        return newPrecisionMeter(spec);
    }

    std::unique_ptr<AgreementMeter> newAgreementMeter(const TaskSpec& spec) const override
    {
        return std::make_unique<MatchedBoxMeter>(spec);
    }

    void describe(const TaskSpec& spec, const SampleOutputs& sample, Answer& answer) const override
    {
        const BoxMatching matching(
            readBoxes(spec, sample.reference, sample.groundTruth, sample.sample),
            readBoxes(spec, sample.outputs, sample.groundTruth, sample.sample));
        std::map<std::string, int64_t> counts;
        for (const ShownBox& box : answer.boxes.emplace(matching.shown(spec))) {
            answer.differs = answer.differs || box.mark != MarkedText::Mark::Same;
            if (box.mark != MarkedText::Mark::Missing &&
                box.box.score >= confidentScore(spec.boxes)) {
                ++counts[box.name];
            }
        }
        std::vector<std::string> parts;
        parts.reserve(counts.size());
        for (const auto& [name, count] : counts) {
            parts.push_back(std::to_string(count) + " × " + name);
        }
        answer.text =
            parts.empty() ? msg("no object") : Message::verbatim(joinSome(parts, classesToName));
        // The 1 keeps a photo with only faint boxes from coming first.
        answer.disagreement =
            (answer.differs ? 1 : 0) + (matching.mismatch / (matching.weight + 1));
    }
};

} // namespace

const Task* detectionTask()
{
    static const Detection instance;
    return &instance;
}

} // namespace bitpress
