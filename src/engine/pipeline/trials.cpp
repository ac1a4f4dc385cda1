#include "engine/pipeline/trials.h"

#include "engine/compress/convert.h"
#include "engine/compress/refinement.h"
#include "engine/core/scratch_folder.h"
#include "engine/export/artifact.h"
#include "engine/runtime/interpreter.h"

#include <algorithm>
#include <utility>

namespace bitpress {
namespace {

constexpr int64_t mostReferenceBytes = int64_t{1} << 30;
constexpr int64_t mostSamples = 2048;
constexpr int64_t scoringSamples = 64;

Message descriptionOf(const Plan& plan)
{
    std::map<Scheme, int64_t> counts;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.quantizable) {
            ++counts[planned.scheme];
        }
    }
    Message text;
    for (const auto& [scheme, count] : counts) {
        const Message part = msg("%1 × %2").with(count, describe(scheme));
        text = text.empty() ? part : msg("%1, %2").with(text, part);
    }
    for (const Repair repair : plan.recipe.repairs) {
        text = isSlow(repair) ? msg("%1; %2").with(text, describe(repair)) : text;
    }
    return text;
}

} // namespace

Trials::Trials(const Subject& subject, const Plan& base, Samples calibration,
               const Samples& evaluation, bool onRuntime, const Job& job)
    : m_subject(subject), m_job(job), m_calibration(std::move(calibration))
{
    const Samples wanted = evaluation.slice(0, mostSamples);
    Stage stage(job, msg("Running the float model"), wanted.size());
    Interpreter reference(subject.normalized, Kernels::Fastest);
    const int64_t batchSize = wanted.batchSizeFor(
        base.format == ArtifactFormat::Pte
            ? std::min(base.recipe.batchSize, base.recipe.executorch.maxBatchSize)
            : base.recipe.batchSize);
    int64_t used = 0;
    for (int64_t bytes = 0; used < wanted.size() && bytes < mostReferenceBytes;) {
        const Batch batch = wanted.slice(used, batchSize).batch(job);
        m_references.push_back({batch, batch.withoutPadding(reference.run(batch.inputs, job))});
        for (const auto& tensors : {batch.inputs, m_references.back().outputs}) {
            for (const Tensor& tensor : tensors) {
                bytes += tensor.byteSize();
            }
        }
        used += batch.size();
        stage.advance(batch.size());
    }
    m_evaluation = wanted.slice(0, used);

    Model baseline = subject.normalized;
    baseline.dropUnusedWeights();
    const ModelCard& card = m_evaluation.consumer().card;
    if (onRuntime) {
        const fs::path file = m_scratch.path() / ("float-" + artifactName(base));
        writeArtifact(baseline, card, base, file, job);
        m_floatFile = deploy(file, base.format, job);
        m_floatBytes = sizeOfArtifact(file);
    } else {
        m_floatBytes = artifactSize(baseline, card, base, job);
    }
}

std::pair<Prepared, Model> Trials::build(const Plan& plan)
{
    if (plan.needsCalibration() && m_observed.fingerprint.empty()) {
        m_observed = *calibrate(m_subject, plan, m_calibration, m_job);
    }
    Prepared prepared = prepare(m_subject.normalized, plan, m_observed.statistics, m_job);
    // Unless balancing scales it, a layer's codes depend on no other layer's scheme.
    std::map<std::string, decltype(m_rounded)::key_type> keys;
    Refinement known;
    if (plan.needsRefinement() && !plan.recipe.repairs.contains(Repair::AdaRound)) {
        for (const PlannedLayer& planned : plan.layers) {
            const std::string& id = planned.layer.node;
            if (planned.hasRoundedProduct() && !prepared.rescaledLayers.contains(id)) {
                keys[id] = {id, planned.scheme, plan.targetOf(planned)->groupSize};
                if (m_rounded.contains(keys[id])) {
                    known[id] = m_rounded.at(keys[id]);
                }
            }
        }
    }
    auto calibration = std::make_shared<Calibration>(m_observed);
    Job quiet = m_job; // only the winner's notes matter, and its export gives them
    quiet.onNotice = nullptr;
    calibration->refinement =
        refine(prepared, plan, m_calibration, quiet.recordingTo(calibration->notices), known);
    calibration->refinedFor = refinementFingerprint(m_subject, plan, m_calibration);
    for (const auto& [id, refined] : calibration->refinement) {
        if (keys.contains(id)) {
            m_rounded[keys[id]] = refined;
        }
    }
    m_last = calibration;
    Model converted = convert(prepared, plan, calibration->refinement, m_job);
    return {std::move(prepared), std::move(converted)};
}

Quality Trials::judge(Runner& runner) const
{
    Stage stage(m_job, msg("Measuring a candidate"), m_evaluation.size());
    QualityMeter meter(m_evaluation.consumer().task);
    for (const auto& [batch, outputs] : m_references) {
        meter.add(outputs, batch.withoutPadding(runner.run(batch.inputs, m_job)), batch.truth);
        stage.advance(batch.size());
    }
    return meter.result();
}

Candidate Trials::measure(const Plan& plan)
{
    const Model converted = build(plan).second;
    const ModelCard& card = m_evaluation.consumer().card;
    Candidate candidate{plan.recipe, descriptionOf(plan)};
    Quality quality;
    if (m_floatFile) {
        const ScratchFolder folder;
        const fs::path file = folder.path() / artifactName(plan);
        writeArtifact(converted, card, plan, file, m_job);
        candidate.sizeBytes = sizeOfArtifact(file);
        const Deployment deployed = deploy(file, plan.format, m_job);
        quality = judge(*deployed.runner);
        m_job.begin(msg("Timing a candidate"));
        const Batch example = m_evaluation.slice(0, 1).batch(m_job);
        const std::vector<Timing> timings = measureLatency(
            {{*deployed.runner, example.inputs}, {*m_floatFile->runner, example.inputs}}, false,
            m_job);
        candidate.speedup = timings[1].median / timings[0].median;
    } else {
        candidate.sizeBytes = artifactSize(converted, card, plan, m_job);
        Interpreter simulation(converted, Kernels::Fastest);
        quality = judge(simulation);
    }
    m_overhead = candidate.sizeBytes - plan.compressedBytes;
    candidate.loss = lossOf(quality);
    candidate.sqnr = quality.sqnr.value;
    return candidate;
}

std::vector<Sensitivity> Trials::score(const Plan& plan)
{
    // GPTQ flatters the samples that it has seen.
    const auto [prepared, converted] = build(plan);
    return measureSensitivity(prepared, plan, converted, m_evaluation.slice(0, scoringSamples),
                              m_job);
}

} // namespace bitpress
