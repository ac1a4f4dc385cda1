#include "engine/metrics/user_metric.h"

#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/python/bridge.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>

namespace bitpress {
namespace {

/// Appends samples to the two files that the bridge reads: their arrays' bytes, and an index.
class SampleSpool {
public:
    const fs::path& folder() const { return m_folder.path(); }
    int64_t size() const { return m_size; }

    /// Returns the array's entry for the index.
    Json addArray(const Tensor& array)
    {
        const Tensor plain =
            array.dtype() == DType::BFloat16 ? array.as(DType::Float32) : array.contiguous();
        Json entry{{"dtype", nameOf(plain.dtype())}, {"shape", plain.shape()}, {"offset", m_bytes}};
        std::string bytes(plain.extent().view());
        bytes.resize((bytes.size() + alignment - 1) / alignment * alignment);
        m_values << bytes;
        m_bytes += bytes.size();
        return entry;
    }

    void addSample(const Json& entry)
    {
        m_index << entry.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
        ++m_size;
    }

    void flush()
    {
        if (!m_values.flush() || !m_index.flush()) {
            throw cannotWrite(folder() / "values.bin", {errno, std::generic_category()});
        }
    }

private:
    static constexpr size_t alignment = 8;

    ScratchFolder m_folder;
    std::ofstream m_values{folder() / "values.bin", std::ios::binary};
    std::ofstream m_index{folder() / "index.jsonl", std::ios::binary};
    size_t m_bytes = 0;
    int64_t m_size = 0;
};

Tensor withoutFirstAxis(const Tensor& row)
{
    return row.contiguous().reshaped({row.shape().begin() + 1, row.shape().end()});
}

class UserMeter : public ScoreMeter {
public:
    explicit UserMeter(const TaskSpec& spec) : m_spec(spec), m_tasks(spec.kind->newMeter(spec)) {}

    void add(const std::vector<Tensor>& outputs, const GroundTruth& groundTruth) override
    {
        m_tasks->add(outputs, groundTruth);
        for (int64_t sample = 0; sample < groundTruth.samples; ++sample) {
            Json entry{{"label", labelOf(groundTruth, sample)}};
            // A search adds unlabelled samples to the labelled ones.
            m_hasLabels = m_hasLabels.value_or(!entry["label"].is_null());
            if (*m_hasLabels == entry["label"].is_null()) {
                continue;
            }
            if (m_spec.writesText) {
                entry["outputs"]["text"] = writtenText(outputs, sample);
            }
            for (size_t i = 0; i < outputs.size() && !m_spec.writesText; ++i) {
                entry["outputs"][m_spec.outputs.at(i).name] =
                    m_spool.addArray(partOf(outputs[i], m_spec.outputs[i], groundTruth, sample));
            }
            m_spool.addSample(entry);
        }
        m_spool.flush();
    }

    void settle(bool isFinal, const Job& job) override
    {
        if (m_settled == m_spool.size()) {
            return;
        }
        m_numbers.clear();
        try {
            read(m_spec.userMetric->score(m_spool.folder(), m_spool.size(), job));
            m_settled = m_spool.size();
        } catch (const Error& error) {
            if (isFinal || error.kind() != Error::Kind::BadInput) {
                throw;
            }
        }
    }

    Scores result() const override
    {
        Scores scores;
        for (const auto& [metric, bootstrap] : m_numbers) {
            scores.push_back({metric, bootstrap.estimate()});
        }
        for (const Score& own : scores.empty() ? Scores() : m_tasks->result()) {
            if (std::ranges::none_of(scores, [&](const Score& score) {
                    return score.metric->name == own.metric->name;
                })) {
                scores.push_back(own);
            }
        }
        return scores;
    }

    std::optional<Estimate> changeFrom(const ScoreMeter& reference) const override
    {
        const auto& before = dynamic_cast<const UserMeter&>(reference).m_numbers;
        if (m_numbers.empty() || before.empty()) {
            return std::nullopt;
        }
        return m_numbers[0].second.changeFrom(before[0].second, !m_numbers[0].first->isShare);
    }

private:
    /// Without the batch axis and without padding. An output that has no batch axis stays whole.
    static Tensor partOf(const Tensor& output, const TaskSpec::Output& described,
                         const GroundTruth& groundTruth, int64_t sample)
    {
        const bool countsRows = !described.countSymbol.empty() && described.countAxis == 0;
        if (countsRows || output.rank() == 0 || output.shape()[0] != groundTruth.samples) {
            return output;
        }
        const Tensor own = withoutFirstAxis(output.rows(sample, 1));
        return described.perToken && own.shape().at(0) == groundTruth.length()
                   ? own.rows(0, lengthOf(groundTruth, sample))
                   : own;
    }

    /// Up to the sample's last real token.
    static int64_t lengthOf(const GroundTruth& groundTruth, int64_t sample)
    {
        int64_t length = groundTruth.length();
        while (length > 0 &&
               !groundTruth.realTokens[(sample * groundTruth.length()) + length - 1]) {
            --length;
        }
        return length;
    }

    Json boxesOf(const std::vector<Box>& boxes)
    {
        std::vector<double> corners;
        std::vector<int64_t> classes;
        std::vector<int64_t> crowds;
        for (const Box& box : boxes) {
            corners.insert(corners.end(),
                           {box.left, box.top, box.left + box.width, box.top + box.height});
            classes.push_back(box.category);
            crowds.push_back(box.isCrowd ? 1 : 0);
        }
        return {{"boxes", m_spool.addArray(Tensor::of(corners, {std::ssize(boxes), 4}))},
                {"labels", m_spool.addArray(Tensor::of(classes))},
                {"iscrowd", m_spool.addArray(Tensor::of(crowds))}};
    }

    Json labelOf(const GroundTruth& groundTruth, int64_t sample)
    {
        if (!groundTruth.labels.empty()) {
            const Tensor all = Tensor::of(groundTruth.labels);
            return m_spool.addArray(
                m_spec.kind->info().labelUnit == LabelUnit::Sample
                    ? withoutFirstAxis(all.rows(sample, 1))
                    : all.rows(sample * groundTruth.length(), lengthOf(groundTruth, sample)));
        }
        if (const Tensor* demonstrated = groundTruth.actionsFor(0)) {
            return m_spool.addArray(withoutFirstAxis(demonstrated->rows(sample, 1)));
        }
        if (groundTruth.annotations.empty() || !groundTruth.annotations[sample].isLabelled) {
            return {};
        }
        const Annotation& annotation = groundTruth.annotations[sample];
        switch (m_spec.annotation()) {
        case AnnotationKind::Boxes: {
            Json label = boxesOf(annotation.boxes);
            label["size"] = {annotation.frame.photo.height, annotation.frame.photo.width};
            return label;
        }
        case AnnotationKind::Mask:
            return m_spool.addArray(annotation.mask);
        case AnnotationKind::Transcript:
        case AnnotationKind::Reference:
            return annotation.texts.at(0);
        case AnnotationKind::Answers:
            return annotation.texts;
        default:
            const Tensor values = Tensor::of(annotation.values);
            return m_spool.addArray(values.count() == 1 ? withoutFirstAxis(values) : values);
        }
    }

    void read(const Json& reply)
    {
        const bool higherIsBetter = reply.at("higher_is_better");
        for (size_t i = 0; i < reply.at("names").size(); ++i) {
            Bootstrap bootstrap{reply.at("values").at(i)};
            for (const Json& draw : reply.at("draws")) {
                bootstrap.draws.push_back(draw.is_null() ? NAN : draw.at(i).get<double>());
            }
            const Json& stated = reply.at("is_share");
            const bool isShare = stated.is_null() ? higherIsBetter && std::abs(bootstrap.value) <= 1
                                                  : stated.get<bool>();
            m_numbers.emplace_back(usersMetric(reply["names"][i], isShare, higherIsBetter),
                                   bootstrap);
        }
    }

    TaskSpec m_spec;
    std::unique_ptr<ScoreMeter> m_tasks;
    SampleSpool m_spool;
    std::optional<bool> m_hasLabels;
    int64_t m_settled = 0;
    std::vector<std::pair<const Metric*, Bootstrap>> m_numbers;
};

} // namespace

UserMetric::UserMetric(std::string text) : m_text(std::move(text)) {}

UserMetric::~UserMetric() = default;

std::unique_ptr<Bridge> UserMetric::takeBridge(const Job& job)
{
    if (m_bridge) {
        return std::move(m_bridge);
    }
    const size_t colon = m_text.rfind(':');
    const fs::path file = m_text.substr(0, colon);
    if (colon == std::string::npos || extensionOf(file) != ".py") {
        throw inputError(msg("The metric \"%1\" names no function in a Python file.").with(m_text),
                         msg("Write it as FILE.py:FUNCTION%s.").pointingTo("metric"));
    }
    requireExists(file);
    auto bridge = std::make_unique<Bridge>();
    bridge->call(
        "load_metric",
        {{"file", fs::absolute(file).string()}, {"function", trimmed(m_text.substr(colon + 1))}},
        job);
    return bridge;
}

void UserMetric::load(const Job& job)
{
    const std::scoped_lock lock(m_mutex);
    m_bridge = takeBridge(job);
}

Json UserMetric::score(const fs::path& folder, int64_t count, const Job& job)
{
    const std::scoped_lock lock(m_mutex);
    // A stop ends the process, so it is kept only once it has answered.
    std::unique_ptr<Bridge> bridge = takeBridge(job);
    Json reply = bridge->call("score", {{"folder", folder.string()}, {"count", count}}, job);
    m_bridge = std::move(bridge);
    return reply;
}

std::unique_ptr<ScoreMeter> newUserMeter(const TaskSpec& spec)
{
    return std::make_unique<UserMeter>(spec);
}

} // namespace bitpress
