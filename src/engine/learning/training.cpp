#include "engine/learning/training.h"

#include "engine/core/text.h"
#include "engine/passes/folding.h"

#include <c10/core/GradMode.h>

#include <numeric>

namespace bitpress {
namespace {

/// Batches shrink until the budget has room for this many steps, since more steps of fewer samples
/// learn more.
constexpr double wantedSteps = 1500;
constexpr int64_t smallestBatch = 2;
/// The share of the budget that one measurement of the held-out loss may take.
constexpr double shareOfMeasurement = 0.004;
constexpr int64_t fewestHeldOutSamples = 8;
constexpr size_t mostBytesOfExpected = size_t{512} << 20U;
/// Between measurements, a leg is saved only if that leaves this much time for each that saving
/// took.
constexpr int timeOverSaving = 20;
constexpr double secondsToLoadValue = 2e-8;

} // namespace

Training::Training(Student& student, const Model& teacher, const TrainingSamples& samples,
                   const Recipe& recipe, const std::string& fingerprint, const Job& job)
    : m_student(student),
      m_teacher(withFolds(teacher, findFolds(teacher), job), {}, student.isInBfloat16()),
      m_samples(samples), m_job(job), m_file(fingerprint),
      m_batchSize(samples.training.batchSizeFor(recipe.batchSize))
{
    const Batch first = batch(0);
    m_workloads =
        workloadsOf(student, firstFrame(student.model(), first.inputs), first.paddedSize, job);
}

Workload Training::wholeWorkload() const
{
    return std::accumulate(m_workloads.begin(), m_workloads.end(), Workload(),
                           [](Workload sum, const Workload& block) { return sum += block; });
}

Batch Training::batch(int64_t number) const
{
    return m_samples.training.slice(number * m_batchSize, m_batchSize).batch(m_job);
}

double Training::secondsToLoad() const
{
    double values = 0;
    for (const Tensor& input : m_heldOut.at(0).inputs) {
        values += static_cast<double>(input.count());
    }
    return values * secondsToLoadValue;
}

std::vector<at::Tensor> Training::teachersOutputs(const Batch& batch) const
{
    return m_teacher.outputsOf(m_teacher.runInFloat(
        0, m_teacher.blocks().size(), firstFrame(m_teacher.model(), batch.inputs), m_job));
}

void Training::chooseSizes(double seconds)
{
    const Workload whole = wholeWorkload();
    while (m_batchSize / 2 >= smallestBatch &&
           whole.step(m_batchSize, false) * wantedSteps > seconds &&
           m_samples.training.batchSizeFor(m_batchSize / 2) < m_batchSize) {
        m_batchSize = m_samples.training.batchSizeFor(m_batchSize / 2);
    }
    const int64_t affordable =
        std::llround(seconds * shareOfMeasurement / whole.forwards(m_batchSize)) * m_batchSize;
    m_samples.heldOut.slice(0, std::max(affordable, fewestHeldOutSamples))
        .forEachBatch(m_batchSize, m_job, [&](const Batch& batch) { m_heldOut.push_back(batch); });
    size_t bytes = 0;
    while (m_expected.size() < m_heldOut.size() && bytes < mostBytesOfExpected) {
        for (const at::Tensor& output :
             m_expected.emplace_back(teachersOutputs(m_heldOut[m_expected.size()]))) {
            bytes += output.nbytes();
        }
    }
    m_loss.emplace(m_samples.training.inputSpec().task, m_expected);
}

/// A bias moves its layer's output, so its unit is the spread of that.
void Training::measureSpreads()
{
    const Model& model = m_student.model();
    const DataFlow flow(model.graph);
    const auto measure = [&](const std::string& value, const c10::IValue& result) {
        const Node* node = flow.producer(value);
        std::string bias = node != nullptr ? node->valueOf("bias") : "";
        if (const Node* cast = flow.producer(bias)) {
            bias = cast->valueOf("self");
        }
        const auto found = m_student.learnables().find(bias);
        if (found == m_student.learnables().end() || value != node->result()) {
            return;
        }
        const at::Tensor output = result.toTensor().to(at::kFloat);
        const int64_t channels = found->second.values.numel();
        const bool isLast = layerKindOf(*node) == LayerKind::Linear || output.dim() < 2 ||
                            output.size(1) != channels || node->op() == "aten.layer_norm";
        const at::Tensor rows = output.movedim(isLast ? -1 : 1, -1).reshape({-1, channels});
        const at::Tensor spreads = rows.sub(rows.mean(0)).square_().mean(0).sqrt_();
        found->second.unit = spreads.add(spreads.median()).div_(2).nan_to_num_(0, 0, 0);
    };
    m_student.runInFloat(0, m_student.blocks().size(), firstFrame(model, batch(0).inputs), m_job,
                         measure);
}

double Training::heldOutLoss() const
{
    const c10::NoGradGuard noGradients;
    double sum = 0;
    int64_t samples = 0;
    for (size_t i = 0; i < m_heldOut.size(); ++i) {
        const Batch& batch = m_heldOut[i];
        const Frame last = m_student.run(0, m_student.blocks().size(),
                                         firstFrame(m_student.model(), batch.inputs), m_job);
        const at::Tensor loss =
            (*m_loss)(i < m_expected.size() ? m_expected[i] : teachersOutputs(batch),
                      m_student.outputsOf(last), batch);
        sum += loss.item().toDouble() * static_cast<double>(batch.size());
        samples += batch.size();
    }
    return sum / static_cast<double>(samples);
}

double Training::plannedSeconds() const
{
    const double measuring = wholeWorkload().forwards(m_batchSize) *
                             static_cast<double>(m_heldOut.size() * measuredLegs);
    const double planned = Schedule::plannedPartOf(m_seconds);
    return std::max(planned - measuring, planned / 2);
}

double Training::progress() const
{
    return std::min(m_shareBefore + (m_share * m_position.done), std::nextafter(1.0, 0.0));
}

void Training::measure()
{
    const double loss = m_position.latest = heldOutLoss();
    m_position.measuredAt = m_position.done;
    ++m_position.failures;
    if (loss < m_position.best) {
        m_position.best = loss;
        m_position.failures = 0;
        m_best = m_student.snapshot();
    }
    if (m_job.onLearning) {
        m_job.onLearning({m_method, progress(), loss});
    }
}

void Training::finishLeg(const Student::Snapshot& state)
{
    ++m_position.legs;
    m_position.done = m_schedule->done();
    m_position.hasSkipped = m_position.hasSkipped || m_schedule->hasSkipped();
    if ((m_position.done - m_position.measuredAt) * measuredLegs > 0.999) {
        measure();
    } else if (std::chrono::steady_clock::now() < m_nextSave) {
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    save(state);
    m_nextSave = start + ((std::chrono::steady_clock::now() - start) * timeOverSaving);
}

void Training::save(const Student::Snapshot& state) const
{
    const auto& [algorithms, legs, failures, done, measuredAt, hasSkipped, losses, best, latest] =
        m_position;
    const auto stored = [](const auto& numbers) { return toAten(Tensor::of(numbers)); };
    const Student::Snapshot position{
        {"counts", stored(std::vector<int64_t>{algorithms, legs, failures, hasSkipped ? 1 : 0})},
        {"shares", stored(std::vector{done, measuredAt, best, latest})},
        {"losses", stored(losses)}};
    ProgressFile::Parts parts{{"position", position}, {"best", m_best}, {"state", state}};
    for (const auto& [name, tensor] : m_student.snapshot()) {
        if (!tensor.is_alias_of(m_best.at(name))) {
            parts["latest"][name] = tensor;
        }
    }
    m_file.write(parts, m_job);
}

void Training::resume()
{
    ProgressFile::Parts parts = m_file.read(m_job);
    if (parts.empty()) {
        m_position.best = m_position.latest = heldOutLoss();
        m_position.losses = {m_position.best};
        m_best = m_student.snapshot();
        return;
    }
    const Tensor counts = fromAten(parts["position"].at("counts").cpu());
    const Tensor shares = fromAten(parts["position"].at("shares").cpu());
    const Tensor losses = fromAten(parts["position"].at("losses").cpu());
    const std::span<int64_t> count = counts.values<int64_t>();
    const std::span<double> share = shares.values<double>();
    m_position = {count[0],
                  count[1],
                  count[2],
                  share[0],
                  share[1],
                  count[3] != 0,
                  {losses.values<double>().begin(), losses.values<double>().end()},
                  share[2],
                  share[3]};
    m_best = parts["best"];
    m_savedState = parts["state"];
    m_student.restore(m_best);
    m_student.restore(parts["latest"]);
    m_job.note(msg("The learning goes on from where an earlier run left it."));
}

void Training::runAlgorithm(const Algorithm& algorithm)
{
    m_schedule.emplace(m_job, m_method, m_seconds, m_position.done);
    if (m_job.onLearning) {
        m_job.onLearning({m_method, progress(), m_position.best});
    }
    {
        const c10::AutoGradMode withGradients(true);
        algorithm.learn(*this);
    }
    m_position.done = m_schedule->done();
    if (m_position.done > m_position.measuredAt) {
        measure();
    }
    m_student.restore(m_best);
    m_position = {.algorithms = m_position.algorithms + 1,
                  .hasSkipped = m_position.hasSkipped || m_schedule->hasSkipped(),
                  .losses = m_position.losses,
                  .best = m_position.best,
                  .latest = m_position.best};
    m_position.losses.push_back(m_position.best);
    m_savedState = {};
    if (!m_job.stopLearning.stop_requested()) { // a later run can still do the rest
        save({});
    }
}

bool Training::run(const Repairs& algorithms, double seconds)
{
    m_job.begin(msg("Preparing to learn"));
    chooseSizes(seconds);
    measureSpreads();
    resume();
    double shares = 0;
    for (const Algorithm* algorithm : algorithms) {
        shares += algorithm->info().learningShare;
    }
    int64_t number = 0;
    for (const Algorithm* algorithm : algorithms) {
        if (!learns(algorithm)) {
            continue;
        }
        m_method = algorithm->info().title;
        m_shareBefore += std::exchange(m_share, algorithm->info().learningShare / shares);
        m_seconds = seconds * m_share;
        if (number == m_position.algorithms) {
            runAlgorithm(*algorithm);
        }
        const double before = m_position.losses.at(number);
        const double after = m_position.losses.at(++number);
        m_job.note((after < before ? msg("%1 lowered the held-out loss from %2 to %3.")
                                   : msg("%1 is not used, since it did not lower the held-out loss "
                                         "from %2."))
                       .with(m_method, formatSignificant(before), formatSignificant(after)));
        if (m_job.stopLearning.stop_requested()) {
            m_job.note(msg("The learning was ended early, so this recipe gives another file when "
                           "it runs to its end."));
            break;
        }
    }
    if (m_job.onLearning) {
        m_job.onLearning({m_method, 1, m_position.best});
    }
    if (m_position.hasSkipped) {
        m_job.note(
            msg("Steps were skipped to keep the time budget, so another run may give another "
                "file."));
    }
    return m_position.best < m_position.losses.front();
}

} // namespace bitpress
