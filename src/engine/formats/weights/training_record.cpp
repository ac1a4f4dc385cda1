#include "engine/formats/weights/training_record.h"

#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace bitpress {
namespace {

using pickle::Value;
using Kind = Value::Kind;

/// Decodes a bytes object. Protocol 2 has no such type, and stores each byte as a code point.
std::string bytesOf(const Value& value)
{
    if (value.makerName() != "_codecs.encode") {
        return value.text;
    }
    std::string bytes;
    for (const char unit : value.argument(0).text) {
        if ((unit & 0xC0) == 0x80 && !bytes.empty()) {
            bytes.back() = static_cast<char>((bytes.back() << 6) | (unit & 0x3F));
        } else {
            bytes += unit;
        }
    }
    return bytes;
}

/// Decodes a pickled NumPy scalar, whose arguments are (dtype, bytes).
std::optional<double> numpyScalar(const Value& value)
{
    static const std::map<std::string, DType> types{
        {"f4", DType::Float32}, {"f8", DType::Float64}, {"i4", DType::Int32}, {"i8", DType::Int64}};
    const auto type = types.find(value.argument(0).argument(0).text);
    const std::string bytes = bytesOf(value.argument(1));
    if (type == types.end() || std::ssize(bytes) != sizeOf(type->second)) {
        return std::nullopt;
    }
    const Tensor scalar(type->second, {});
    std::memcpy(scalar.extent().data, bytes.data(), bytes.size());
    return scalar.as(DType::Float64).values<double>()[0];
}

std::optional<double> numberOf(const Value* value, const ScalarReader& readScalar)
{
    if (value == nullptr) {
        return std::nullopt;
    }
    if (value->is(Kind::Integer) || value->is(Kind::Real)) {
        return value->is(Kind::Real) ? value->real : static_cast<double>(value->integer);
    }
    return value->makerName().ends_with("multiarray.scalar") ? numpyScalar(*value)
                                                             : readScalar(*value);
}

/// Ranks a key as a metric to show: 0 for none; scores above losses, validation above training.
int rankAsMetric(const std::string& key)
{
    static const std::set<std::string> scores{"acc",   "acc1",    "accuracy", "top1",      "prec1",
                                              "f1",    "map",     "miou",     "auc",       "metric",
                                              "score", "fitness", "ppl",      "perplexity"};
    const std::vector<std::string> words = wordsOf(key);
    const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
    const bool isScore =
        std::ranges::any_of(words, [](const std::string& word) { return scores.contains(word); });
    if ((!isScore && !has("loss")) || has("scale") || has("weight")) {
        return 0;
    }
    return (isScore ? 3 : 2) + (has("train") ? -1 : 2);
}

} // namespace

TrainingRecord readTrainingRecord(const Value& checkpoint, const ScalarReader& readScalar)
{
    const auto firstCount = [&](std::initializer_list<const char*> keys) -> std::optional<int64_t> {
        for (const char* key : keys) {
            if (const auto number = numberOf(checkpoint.find(key), readScalar);
                number && *number >= 0 && *number < 1e15) {
                return std::llround(*number);
            }
        }
        return std::nullopt;
    };
    TrainingRecord record{firstCount({"epoch", "current_epoch", "last_epoch"}),
                          firstCount({"global_step", "step", "iteration", "iter", "iter_num"})};

    int bestRank = 0;
    const auto offer = [&](const std::string& name, const Value* value, int rank) {
        if (const auto number = rank > bestRank ? numberOf(value, readScalar) : std::nullopt) {
            bestRank = rank;
            record.metricName = name;
            record.metric = number;
        }
    };
    const bool isStateDict = checkpoint.state != nullptr && checkpoint.state->find("_metadata");
    for (const auto& [key, value] : checkpoint.entries) {
        if (!isStateDict && key->text.find('.') == std::string::npos) {
            offer(key->text, value, rankAsMetric(key->text));
        }
    }
    if (const Value* callbacks = checkpoint.find("callbacks")) { // Lightning's ModelCheckpoint
        for (const auto& [key, callback] : callbacks->entries) {
            if (const Value* monitor = callback->find("monitor");
                monitor && !monitor->text.empty()) {
                offer(monitor->text, callback->find("current_score"), 10);
            }
        }
    }
    return record;
}

Message describe(const TrainingRecord& record)
{
    Message when = record.epoch ? msg("epoch %1").with(*record.epoch)
                                : (record.step ? msg("step %1").with(*record.step) : Message());
    if (!record.metric) {
        return when;
    }
    const Message score =
        msg("%1 %2").with(record.metricName, formatSignificant(*record.metric, 4));
    return when.empty() ? score : msg("%1, %2").with(when, score);
}

std::string recordedArchitecture(const Value& checkpoint)
{
    for (const Value* holder : {&checkpoint, checkpoint.find("args"),
                                checkpoint.find("hyper_parameters"), checkpoint.find("config")}) {
        if (holder != nullptr && holder->makerName() == "argparse.Namespace") {
            holder = holder->state;
        }
        for (const char* key : {"arch", "architecture", "model_name", "model"}) {
            const Value* name = holder != nullptr ? holder->find(key) : nullptr;
            if (name != nullptr && name->is(Kind::Text)) {
                return name->text;
            }
        }
    }
    return {};
}

} // namespace bitpress
