// Simulates ONNX Runtime's DynamicQuantizeLSTM; see qdq::dynamicLstm.

#include "engine/graph/qdq.h"
#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/stack.h>

#include <algorithm>

namespace bitpress {
namespace {

struct LstmWeights {
    at::Tensor input;
    at::Tensor hidden;
    at::Tensor inputBias;
    at::Tensor hiddenBias;
};

struct LstmState {
    at::Tensor hidden;
    at::Tensor cell;
};

/// Fake-quantizes to 8 bits, with one scale and zero point for the whole tensor.
at::Tensor roundedToBytes(const at::Tensor& values)
{
    const auto [lowest, highest] = values.aminmax();
    const float low = std::min(lowest.item<float>(), 0.0F);
    const float high = std::max(highest.item<float>(), 0.0F);
    const float scale = high > low ? (high - low) / UINT8_MAX : 1;
    const float first = std::nearbyint(low / scale);
    return values.div(scale).round_().clamp_(first, first + UINT8_MAX).mul_(scale);
}

/// `sequence` is [steps, batch, features]. Returns the hidden state after each step.
at::Tensor runLstm(const at::Tensor& sequence, const LstmWeights& weights, bool isReversed,
                   LstmState& state)
{
    const at::Tensor fromInput =
        at::linear(roundedToBytes(sequence), weights.input, weights.inputBias);
    std::vector<at::Tensor> outputs(sequence.size(0));
    for (int64_t i = 0; i < std::ssize(outputs); ++i) {
        const int64_t step = isReversed ? std::ssize(outputs) - 1 - i : i;
        const std::vector<at::Tensor> gates =
            at::linear(roundedToBytes(state.hidden), weights.hidden, weights.hiddenBias)
                .add_(fromInput[step])
                .chunk(4, 1);
        state.cell =
            gates[1].sigmoid().mul(state.cell).addcmul_(gates[0].sigmoid(), gates[2].tanh());
        outputs[step] = state.hidden = gates[3].sigmoid().mul(state.cell.tanh());
    }
    return at::stack(outputs);
}

/// (input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first)
Values dynamicLstmKernel(const Values& arguments, const Job& job)
{
    const c10::ArrayRef<c10::IValue> first = arguments.at(1).toListRef();
    const c10::ArrayRef<c10::IValue> parameters = arguments.at(2).toListRef();
    const bool hasBiases = arguments.at(3).toBool();
    const bool isBatchFirst = arguments.at(8).toBool();
    size_t next = 0;
    const auto take = [&](bool exists) {
        return exists ? parameters.at(next++).toTensor() : at::Tensor();
    };
    at::Tensor sequence = arguments[0].toTensor().transpose(0, isBatchFirst ? 1 : 0);
    std::vector<at::Tensor> lastHidden;
    std::vector<at::Tensor> lastCells;
    for (int64_t layer = 0; layer < arguments[4].toInt(); ++layer) {
        std::vector<at::Tensor> directions;
        while (directions.size() < (arguments[7].toBool() ? 2 : 1)) {
            job.checkStop();
            const int64_t place = std::ssize(lastHidden);
            LstmState state{first.at(0).toTensor()[place], first.at(1).toTensor()[place]};
            const LstmWeights weights{take(true), take(true), take(hasBiases), take(hasBiases)};
            directions.push_back(runLstm(sequence, weights, !directions.empty(), state));
            lastHidden.push_back(state.hidden);
            lastCells.push_back(state.cell);
        }
        sequence = at::cat(directions, 2);
    }
    return {sequence.transpose(0, isBatchFirst ? 1 : 0), at::stack(lastHidden),
            at::stack(lastCells)};
}

/// (input, hx, w_ih, w_hh, b_ih, b_hh); the biases may be left out.
Values dynamicLstmCellKernel(Values arguments, const Job& /*job*/)
{
    arguments.resize(6);
    const auto tensor = [&](size_t i) {
        return arguments[i].isNone() ? at::Tensor() : arguments[i].toTensor();
    };
    const c10::ArrayRef<c10::IValue> first = arguments[1].toListRef();
    LstmState state{first.at(0).toTensor(), first.at(1).toTensor()};
    runLstm(tensor(0).unsqueeze(0), {tensor(2), tensor(3), tensor(4), tensor(5)}, false, state);
    return {state.hidden, state.cell};
}

} // namespace

Builtins recurrentOperators()
{
    return {{qdq::dynamicLstm, [](const Node&) { return dynamicLstmKernel; }},
            {qdq::dynamicLstmCell, [](const Node&) { return dynamicLstmCellKernel; }}};
}

} // namespace bitpress
