#include "engine/runtime/decoder.h"

#include "engine/core/error.h"
#include "engine/formats/onnx_file.h"
#include "engine/graph/cache.h"
#include "engine/runtime/aten.h"

#include <ATen/ops/cat.h>

#include <chrono>

namespace bitpress {
namespace {

constexpr int64_t timedPromptTokens = 32;
constexpr int64_t timedSteps = 32;
constexpr int64_t repeatsOfStepApart = 8;

const std::string tokensInput = "input_ids";
const std::string maskInput = "attention_mask";
const std::string positionsInput = "position_ids";

Tensor columnsOf(const Tensor& rows, int64_t first, int64_t count)
{
    return fromAten(toAten(rows).narrow(1, first, count).contiguous());
}

Tensor emptyCache(const InputPort& port, int64_t batch)
{
    Shape shape;
    for (const Axis& axis : port.axes) {
        shape.push_back(shape.empty() ? batch : (axis.isFixed() ? axis.min : 0));
    }
    return {port.dtype, shape};
}

InputPort tokenPort(const std::string& name)
{
    return {.name = name,
            .dtype = DType::Int64,
            .axes = {{.symbol = "batch_size"}, {.symbol = "sequence_length"}}};
}

} // namespace

Decoder::Decoder(Part step, std::optional<Part> encoder)
    : m_step(std::move(step)), m_encoder(std::move(encoder))
{
    std::set<std::string> known{tokensInput, maskInput, positionsInput, cacheBranchInput};
    if (m_encoder) {
        known.insert({cache::encoderStates, cache::encoderMask});
    }
    for (const InputPort& port : m_step.signature.inputs) {
        const bool isCache = port.name.starts_with(cache::pastPrefix) &&
                             (m_encoder || !cache::isOfEncoder(port.name));
        if (!isCache && !known.contains(port.name)) {
            throw inputError(
                msg("The decoder has the input \"%1\", which Bitpress cannot fill.")
                    .with(port.name),
                msg("If it has an encoder, keep both files in one folder, as %1 and %2.")
                    .with(onnxEncoderFile, onnxDecoderFile));
        }
    }
}

Signature Decoder::signature() const
{
    Signature whole{.outputs = {m_step.signature.outputs.at(0)},
                    .outputForms = {m_step.signature.outputForms.at(0)},
                    .generates = true};
    if (m_encoder) {
        whole.inputs = m_encoder->signature.inputs;
    }
    whole.inputs.push_back(tokenPort(m_encoder ? cache::decoderIds : tokensInput));
    whole.inputs.push_back(tokenPort(m_encoder ? cache::decoderMask : maskInput));
    whole.inferBatchAxis();
    return whole;
}

std::vector<Tensor> Decoder::encodersInputs(const std::vector<Tensor>& inputs) const
{
    return {inputs.begin(), inputs.begin() + std::ssize(m_encoder->signature.inputs)};
}

Decoder::Cache Decoder::start(const std::vector<Tensor>& inputs, const Job& job)
{
    Cache states;
    if (!m_encoder) {
        return states;
    }
    const Signature& ports = m_encoder->signature;
    const std::vector<Tensor> source = encodersInputs(inputs);
    const std::vector<Tensor> outputs = m_encoder->runner->run(source, job);
    for (size_t i = 0; i < outputs.size(); ++i) {
        const std::string& name = ports.outputs.at(i);
        states.try_emplace(name.starts_with(cache::presentPrefix) ? cache::pastOf(name)
                                                                  : cache::encoderStates,
                           outputs[i]);
    }
    if (const std::optional<size_t> mask = ports.maskInput()) {
        states[cache::encoderMask] = source[*mask];
    }
    return states;
}

std::vector<Tensor> Decoder::stepsInputs(Cache& states, const Tensor& tokens,
                                         const Tensor& mask) const
{
    const bool goesOn = states.contains(maskInput);
    const at::Tensor whole =
        goesOn ? at::cat({toAten(states[maskInput]), toAten(mask)}, 1) : toAten(mask);
    const int64_t count = tokens.shape().at(1);
    states[tokensInput] = tokens;
    states[maskInput] = fromAten(whole);
    states[positionsInput] =
        columnsOf(fromAten(whole.cumsum(1).sub_(1).clamp_min_(0)), whole.size(1) - count, count);
    states[cacheBranchInput] = Tensor::of<int64_t>({goesOn ? 1 : 0}).as(DType::Bool);

    const Signature& ports = m_step.signature;
    std::vector<Tensor> inputs;
    inputs.reserve(ports.inputs.size());
    for (const InputPort& port : ports.inputs) {
        const auto found = states.find(port.name);
        inputs.push_back(found != states.end() ? found->second
                                               : emptyCache(port, tokens.shape()[0]));
    }
    return inputs;
}

Tensor Decoder::step(Cache& states, const Tensor& tokens, const Tensor& mask, const Job& job)
{
    const bool goesOn = states.contains(maskInput);
    const Signature& ports = m_step.signature;
    const std::vector<Tensor> outputs = m_step.runner->run(stepsInputs(states, tokens, mask), job);
    for (size_t i = 1; i < outputs.size(); ++i) {
        const std::string& name = ports.outputs.at(i);
        if (name.starts_with(cache::presentPrefix) && !(goesOn && cache::isOfEncoder(name))) {
            states[cache::pastOf(name)] = outputs[i];
        }
    }
    return outputs.at(0);
}

void Decoder::keepRows(Cache& states, const std::vector<int64_t>& rows)
{
    states.erase(cacheBranchInput); // the only input without a batch axis
    for (auto& [name, tensor] : states) {
        tensor = fromAten(toAten(tensor).index_select(0, toAten(Tensor::of(rows))));
    }
}

std::vector<Tensor> Decoder::run(const std::vector<Tensor>& inputs, const Job& job)
{
    Cache states = start(inputs, job);
    return {step(states, inputs.at(inputs.size() - 2), inputs.back(), job)};
}

AnswerTime Decoder::timeAnswer(const std::vector<Tensor>& inputs, const Job& job)
{
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    // The sample's own length is known to fit the model's context.
    const Tensor& tokens = inputs.at(inputs.size() - 2);
    const int64_t length = tokens.shape().at(1);
    const int64_t prompt = m_encoder ? 1 : std::clamp<int64_t>(length / 2, 1, timedPromptTokens);
    const int64_t steps = std::clamp<int64_t>(length - prompt, 1, timedSteps);
    const Tensor ones = fromAten(toAten(tokens).new_ones(tokens.shape()));

    const Clock::time_point begin = Clock::now();
    Cache states = start(inputs, job);
    Cache empty = states;
    step(states, columnsOf(tokens, 0, prompt), columnsOf(ones, 0, prompt), job);
    const Clock::time_point first = Clock::now();
    if (runsApart()) {
        // The clock has counted the exchange, so the runner repeats the prompt and one step alone.
        Runner& runner = *m_step.runner;
        AnswerTime time{.firstToken =
                            m_encoder ? m_encoder->runner->time(encodersInputs(inputs), job) : 0,
                        .promptTokens = prompt,
                        .furtherTokens = steps};
        time.firstToken += runner.time(
            stepsInputs(empty, columnsOf(tokens, 0, prompt), columnsOf(ones, 0, prompt)), job);
        const std::vector<Tensor> next =
            stepsInputs(states, columnsOf(tokens, length - 1, 1), columnsOf(ones, 0, 1));
        for (int64_t count = 0; count < repeatsOfStepApart; ++count) {
            time.eachFurtherToken += runner.time(next, job) / repeatsOfStepApart;
        }
        return time;
    }
    for (int64_t place = prompt; place < prompt + steps; ++place) {
        step(states, columnsOf(tokens, std::min(place, length - 1), 1), columnsOf(ones, 0, 1), job);
    }
    return {Milliseconds(first - begin).count(),
            Milliseconds(Clock::now() - first).count() / static_cast<double>(steps), prompt, steps};
}

std::vector<Tensor> Stepwise::run(const std::vector<Tensor>& inputs, const Job& job)
{
    Decoder* decoder = m_runner.decoder();
    if (decoder == nullptr) {
        return m_runner.run(inputs, job);
    }
    const Tensor& tokens = inputs.at(inputs.size() - 2);
    const int64_t length = tokens.shape().at(1);
    Decoder::Cache states = decoder->start(inputs, job);
    std::vector<at::Tensor> scores;
    for (int64_t first = 0, count = std::max<int64_t>(length - cachedSteps, 1); first < length;
         first += std::exchange(count, 1)) {
        scores.push_back(toAten(decoder->step(states, columnsOf(tokens, first, count),
                                              columnsOf(inputs.back(), first, count), job)));
    }
    return {fromAten(at::cat(scores, 1))};
}

} // namespace bitpress
