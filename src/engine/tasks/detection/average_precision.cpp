#include "engine/tasks/detection/average_precision.h"

#include "engine/metrics/bootstrap_meter.h"
#include "engine/tasks/detection/boxes.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <map>

namespace bitpress {
namespace {

constexpr size_t overlapLevels = 10;
constexpr int recallLevels = 101;
/// For each photo and class.
constexpr size_t mostDetections = 100;

double overlapAt(size_t level)
{
    return 0.5 + (static_cast<double>(level) * ((0.95 - 0.5) / (overlapLevels - 1)));
}

/// A detection with its outcome at each overlap level.
struct Judged {
    double score = 0;
    /// The photo's index in the dataset, which orders equal scores whatever the shuffle.
    int64_t photo = 0;
    int64_t sample = 0;
    std::bitset<overlapLevels> hits;
    std::bitset<overlapLevels> inCrowd;
};

struct ClassRecord {
    std::vector<Judged> detections;
    /// The sample of each labelled object.
    std::vector<int64_t> objects;
};

/// Gives each detection, the best first, the free object that it overlaps most, or else a crowd.
void judgeAt(size_t level, const std::vector<Box>& found, const std::vector<Box>& objects,
             std::span<Judged> judged)
{
    std::vector<bool> taken(objects.size());
    for (size_t i = 0; i < found.size(); ++i) {
        double best = overlapAt(level);
        std::optional<size_t> match;
        bool touchesCrowd = false;
        for (size_t object = 0; object < objects.size(); ++object) {
            const double overlap = overlapOf(found[i], objects[object]);
            if (objects[object].isCrowd) {
                touchesCrowd = touchesCrowd || overlap >= overlapAt(level);
            } else if (!taken[object] && overlap >= best) {
                best = overlap;
                match = object;
            }
        }
        if (match) {
            taken[*match] = true;
        }
        judged[i].hits[level] = match.has_value();
        judged[i].inCrowd[level] = !match && touchesCrowd;
    }
}

/// The mean, over the recall levels, of the best precision at that recall or beyond.
double averagePrecision(const std::vector<Judged>& ranked, size_t level, double objects,
                        std::span<const int> counts)
{
    std::vector<std::pair<double, double>> curve; // recall and precision after each hit
    double hits = 0;
    double given = 0;
    for (const Judged& detection : ranked) {
        const int count = detection.inCrowd[level] ? 0 : counts[detection.sample];
        given += count;
        if (count > 0 && detection.hits[level]) {
            hits += count;
            curve.emplace_back(hits / objects, hits / given);
        }
    }
    double sum = 0;
    double best = 0;
    for (int step = recallLevels - 1; step >= 0; --step) {
        for (; !curve.empty() && curve.back().first >= step * 0.01; curve.pop_back()) {
            best = std::max(best, curve.back().second);
        }
        sum += best;
    }
    return sum / recallLevels;
}

class PrecisionMeter : public BootstrapMeter {
public:
    explicit PrecisionMeter(TaskSpec spec)
        : BootstrapMeter(precisionMetrics()), m_spec(std::move(spec))
    {
    }

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        for (int64_t sample = 0; sample < std::ssize(groundTruth.annotations); ++sample) {
            if (const Annotation& truth = groundTruth.annotations[sample]; truth.isLabelled) {
                addPhoto(readBoxes(m_spec, outputs, groundTruth, sample), truth);
            }
        }
    }

protected:
    int64_t labelledSamples() const override { return m_photos; }

    Statistic statistic() const override
    {
        std::map<int64_t, ClassRecord> ranked = m_classes;
        for (auto& [category, record] : ranked) {
            std::ranges::stable_sort(record.detections, {}, [](const Judged& detection) {
                return std::pair(-detection.score, detection.photo);
            });
        }
        return [ranked = std::move(ranked)](std::span<const int> counts) {
            std::vector<double> sums(2);
            double classes = 0;
            for (const auto& [category, record] : ranked) {
                double objects = 0;
                for (const int64_t sample : record.objects) {
                    objects += counts[sample];
                }
                for (size_t level = 0; level < overlapLevels && objects > 0; ++level) {
                    const double precision =
                        averagePrecision(record.detections, level, objects, counts);
                    sums[0] += precision / overlapLevels;
                    sums[1] += level == 0 ? precision : 0;
                }
                classes += objects > 0 ? 1 : 0;
            }
            return classes > 0 ? std::vector{sums[0] / classes, sums[1] / classes}
                               : std::vector<double>(2, NAN);
        };
    }

private:
    void addPhoto(const std::vector<Box>& found, const Annotation& truth)
    {
        std::map<int64_t, std::vector<Box>> detections;
        std::map<int64_t, std::vector<Box>> objects;
        for (const Box& box : found) {
            if (detections[box.category].size() < mostDetections) {
                detections[box.category].push_back(box);
            }
        }
        for (const Box& box : truth.boxes) {
            objects[box.category].push_back(box);
            if (!box.isCrowd) {
                m_classes[box.category].objects.push_back(m_photos);
            }
        }
        for (const auto& [category, boxes] : detections) {
            std::vector<Judged>& all = m_classes[category].detections;
            for (const Box& box : boxes) {
                all.push_back({box.score, truth.part.whole, m_photos});
            }
            for (size_t level = 0; level < overlapLevels; ++level) {
                judgeAt(level, boxes, objects[category], std::span(all).last(boxes.size()));
            }
        }
        ++m_photos;
    }

    TaskSpec m_spec;
    std::map<int64_t, ClassRecord> m_classes;
    int64_t m_photos = 0;
};

} // namespace

std::vector<const Metric*> precisionMetrics()
{
    static const Metric map{"map", msg("mAP"), true, Measure{"map", msg("points of mAP lost")}};
    static const Metric map50{"map50", msg("mAP at 0.5")};
    return {&map, &map50};
}

std::unique_ptr<ScoreMeter> newPrecisionMeter(const TaskSpec& spec)
{
    return std::make_unique<PrecisionMeter>(spec);
}

} // namespace bitpress
