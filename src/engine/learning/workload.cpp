#include "engine/learning/workload.h"

#include "engine/graph/layers.h"
#include "engine/runtime/compute.h"

#include <cmath>

namespace bitpress {
namespace {

constexpr double secondsPerMultiplication = 1.3e-11;
constexpr double secondsPerBfloat16Multiplication = 0.55e-11;
constexpr double secondsPerElement = 2e-10;
constexpr double secondsPerWeight = 6e-10;
constexpr double secondsPerValue = 4e-6;
/// A step over a pass forwards.
constexpr double passesInStep = 3;
constexpr double secondsToLearnWeight = 3e-9;

/// Over two threads. Passes over memory gain less from threads than products do.
double speedOfThreads()
{
    constexpr int mostUsefulThreads = 8;
    return std::pow(std::min(threadCount(), mostUsefulThreads) / 2.0, threadCount() < 2 ? 1 : 0.6);
}

} // namespace

Workload& Workload::operator+=(const Workload& other)
{
    sample += other.sample;
    call += other.call;
    bytesOfSample += other.bytesOfSample;
    weights += other.weights;
    return *this;
}

double Workload::forwards(int64_t samples) const
{
    return call + (sample * static_cast<double>(samples));
}

double Workload::step(int64_t samples, bool ofCodes) const
{
    return (passesInStep * forwards(samples)) +
           (ofCodes ? weights * secondsToLearnWeight / speedOfThreads() : 0);
}

std::vector<Workload> workloadsOf(const Student& student, Frame frame, int64_t samples,
                                  const Job& job)
{
    const Model& model = student.model();
    const DataFlow flow(model.graph);
    const double perMultiplication =
        student.isInBfloat16() ? secondsPerBfloat16Multiplication : secondsPerMultiplication;
    std::vector<Workload> all;
    for (size_t block = 0; block < student.blocks().size(); ++block) {
        Workload work;
        std::map<std::string, int64_t> widths; // of weights and their copies in other forms
        const auto count = [&](const std::string& value, const c10::IValue& result) {
            work.call += secondsPerValue;
            const Node* node = flow.producer(value);
            const bool isWeight = model.findWeight(value) != nullptr;
            if (!result.isTensor() || !result.toTensor().defined() ||
                (node == nullptr && !isWeight)) {
                return;
            }
            const at::Tensor& tensor = result.toTensor();
            const auto elements = static_cast<double>(tensor.numel());
            if (isWeight || widths.contains(node->valueOf("self"))) {
                widths[value] =
                    tensor.dim() > 0 ? tensor.numel() / std::max(tensor.size(0), 1L) : 1;
                work.weights += isWeight ? elements : 0;
            } else if (!tensor.is_view()) {
                const bool multiplies = isMultiplying(layerKindOf(*node));
                const auto width = multiplies ? widths[node->valueOf("weight")] : 0;
                work.sample += elements * (secondsPerElement +
                                           (static_cast<double>(width) * perMultiplication));
                work.bytesOfSample += static_cast<double>(tensor.nbytes());
            }
        };
        frame = student.runInFloat(block, block + 1, std::move(frame), job, count);
        work.call += work.weights * secondsPerWeight / speedOfThreads();
        work.sample /= static_cast<double>(samples) * speedOfThreads();
        work.bytesOfSample /= static_cast<double>(samples);
        all.push_back(work);
    }
    return all;
}

} // namespace bitpress
