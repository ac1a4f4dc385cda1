#include "engine/pipeline/trials.h"

#include "engine/algorithms/adaround/adaround.h"
#include "engine/algorithms/refinement.h"
#include "engine/conversion/convert.h"
#include "engine/core/digest.h"
#include "engine/plan/plan.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/interpreter.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

constexpr int64_t mostReferenceBytes = int64_t{1} << 30;
constexpr int64_t mostSamples = 2048;

std::string checksumOf(const Tensor& weight)
{
    const Tensor dense = weight.contiguous();
    return std::to_string(std::hash<std::string_view>()(dense.extent().view()));
}

} // namespace

Trials::Trials(const SourceModel& sourceModel, const Plan& base, Samples calibration,
               const Samples& judging, std::shared_ptr<const Calibration> earlier, const Job& job)
    : m_sourceModel(sourceModel), m_job(job.withoutNotices()),
      m_calibration(std::move(calibration)),
      m_batchSize(std::min(base.recipe.batchSize, base.capabilities().largestBatch)),
      m_last(earlier ? std::move(earlier) : std::make_shared<Calibration>())
{
    m_judging = judging.slice(0, addSamples(judging));
}

int64_t Trials::addSamples(const Samples& samples)
{
    const Samples wanted = samples.slice(0, mostSamples);
    Stage stage(m_job, msg("Running the float model"), wanted.size());
    const std::unique_ptr<Runner> reference = m_sourceModel.reference();
    int64_t used = 0;
    while (used < wanted.size() && m_referenceBytes < mostReferenceBytes) {
        const Batch batch = wanted.slice(used, wanted.batchSizeFor(m_batchSize)).batch(m_job);
        m_references.push_back({batch, batch.answerOf(*reference, m_job)});
        for (const auto& tensors : {batch.inputs, m_references.back().outputs}) {
            for (const Tensor& tensor : tensors) {
                m_referenceBytes += tensor.byteSize();
            }
        }
        used += batch.size();
        stage.advance(batch.size());
    }
    return used;
}

Prepared Trials::prepareAndRefine(const Plan& plan)
{
    releaseFreedMemory();
    m_last = completeStatistics(m_sourceModel, plan, m_calibration, m_job, m_last);
    Prepared prepared = prepare(m_sourceModel.normalized, plan, m_last->statistics, m_job);
    const std::string wanted = refinementFingerprint(m_sourceModel, plan, m_calibration);
    // Other layers' schemes affect a layer's GPTQ result only by rescaling its weight.
    std::map<std::string, decltype(m_rounded)::key_type> keys;
    RefinedLayers known;
    if (plan.needsRefinement() && !plan.learns() && !plan.recipe.repairs.contains(adaRound())) {
        std::string setting = plan.preparationKey();
        for (const Algorithm* repair : plan.recipe.repairs) {
            setting += repair->info().name;
        }
        setting = sha256(setting);
        const auto nodes = prepared.model.graph.nodesById();
        for (const PlannedLayer& planned : plan.layers) {
            const std::string& id = planned.layer.node;
            if (planned.hasRoundedProduct() && !prepared.rescaledLayers.contains(id)) {
                const Weight* weight = prepared.model.findWeight(nodes.at(id)->valueOf("weight"));
                keys[id] = {id, planned.scheme, plan.targetOf(planned)->groupSize,
                            setting + checksumOf(weight->tensor)};
                if (m_rounded.contains(keys[id])) {
                    known[id] = m_rounded.at(keys[id]);
                }
            }
        }
    }
    if (m_last->refinedFor != wanted) {
        auto refined = std::make_shared<Calibration>(m_last->fingerprint, m_last->statistics,
                                                     m_last->statisticsNotices, wanted);
        refined->refinement = refine(m_sourceModel.normalized, prepared, plan, m_calibration,
                                     wanted, m_job.recordingTo(refined->notices), known);
        m_last = refined;
    }
    for (const auto& [id, refined] : m_last->refinement.layers) {
        if (keys.contains(id)) {
            m_rounded[keys[id]] = refined;
        }
    }
    return prepared;
}

std::shared_ptr<const Calibration> Trials::calibrationFor(const Plan& plan)
{
    if (m_last->refinedFor != refinementFingerprint(m_sourceModel, plan, m_calibration)) {
        prepareAndRefine(plan);
    }
    return m_last;
}

fs::path Trials::write(const Model& converted, const Plan& plan, const ScratchFolder& folder) const
{
    const fs::path file = folder.path() / plan.artifactName();
    plan.backend->write(converted, m_judging.inputSpec().card, plan, file, m_job);
    return file;
}

Trial Trials::judge(Runner& runner) const
{
    Stage stage(m_job, msg("Measuring a candidate"), std::ssize(m_references), 0,
                Progress::Unit::Steps);
    LossMeter meter(m_judging.inputSpec().task);
    for (const auto& [batch, outputs] : m_references) {
        meter.add(outputs, batch.answerOf(runner, m_job), batch.groundTruth);
        stage.advance(1);
    }
    meter.settle(true, m_job);
    return {meter.losses(), meter.quality().sqnr.value};
}

double Trials::speedupOf(const fs::path& file, const Plan& plan, Runner* loaded)
{
    m_job.begin(msg("Timing a candidate"));
    const fs::path floatFile = m_sourceModel.baselineFile(
        plan, m_judging.inputSpec().card, m_scratch.path() / plan.artifactName(), m_job);
    if (m_device != nullptr) {
        if (const std::optional<Latency> latency =
                m_device->time(*plan.backend, file, floatFile, m_judging, {}, m_job)) {
            return latency->speedup();
        }
    }
    Deployment& baseline = m_floatFiles[threadCount()];
    if (!baseline.runner) {
        baseline = plan.backend->load(floatFile, m_job);
    }
    const Deployment own = loaded == nullptr ? plan.backend->load(file, m_job) : Deployment();
    Runner& runner = loaded != nullptr ? *loaded : *own.runner;
    const Batch example = m_judging.slice(0, 1).singleCall(m_job);
    const std::vector<TimedCall> calls{{runner, example.inputs},
                                       {*baseline.runner, example.inputs}};
    // A search reports its candidates' speeds, whereas tuning only chooses between them.
    const std::vector<Timing> timings =
        loaded != nullptr ? measureLatency(calls, false, m_job) : estimateLatency(calls, m_job);
    return timings[1].median / timings[0].median;
}

double Trials::speedupOn(int threads, const Plan& plan)
{
    const Prepared prepared = prepareAndRefine(plan);
    const ScratchFolder folder;
    const fs::path file = write(convert(prepared, plan, m_last->refinement, m_job), plan, folder);
    const ThreadCountScope scope(threads);
    return speedupOf(file, plan);
}

Trial Trials::measure(const Plan& plan, Extent extent)
{
    const bool timed = extent == Extent::Speed;
    const Prepared prepared = prepareAndRefine(plan);
    const Model converted = convert(prepared, plan, m_last->refinement, m_job);
    Trial trial;
    if (timed || plan.capabilities().fasterThanSimulation) {
        const ScratchFolder folder;
        const fs::path file = write(converted, plan, folder);
        const Deployment deployed = plan.backend->load(file, m_job);
        trial = judge(*deployed.runner);
        trial.sizeBytes = sizeOfArtifact(file);
        trial.speedup =
            timed ? std::optional(speedupOf(file, plan, deployed.runner.get())) : std::nullopt;
    } else {
        Interpreter simulation(converted, Kernels::Fastest);
        trial = judge(simulation);
        const ModelCard& card = m_judging.inputSpec().card;
        trial.sizeBytes =
            extent == Extent::Size ? plan.backend->sizeOf(converted, card, plan, m_job) : 0;
    }
    if (timed && m_device != nullptr && m_device->failure()) {
        throw Error(*m_device->failure());
    }
    m_overhead = trial.sizeBytes - plan.compressedBytes;
    return trial;
}

std::vector<Sensitivity> Trials::score(const Plan& plan)
{
    const Prepared prepared = prepareAndRefine(plan);
    // GPTQ overfits the calibration samples; without it, keep the held-out ones out of the ranking.
    const Samples& samples =
        plan.needsRefinement() || m_calibration.empty() ? m_judging : m_calibration;
    return measureLossByLayer(prepared, plan, convert(prepared, plan, m_last->refinement, m_job),
                              samples, m_job);
}

} // namespace bitpress
