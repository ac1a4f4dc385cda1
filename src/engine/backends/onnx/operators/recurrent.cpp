// LSTMs, GRUs and plain recurrent layers, whole or as the cell of one step.

#include "engine/backends/onnx/builder.h"
#include "engine/graph/qdq.h"

namespace bitpress::lowering {
namespace {

struct CellKind {
    const char* type;
    /// For each of ONNX's gates, its position among PyTorch's.
    std::vector<int64_t> gates;
    const char* activation = nullptr;
};

/// One direction of one layer, by graph value. The biases are empty if it has none.
struct CellWeights {
    std::string input;
    std::string hidden;
    std::string inputBias;
    std::string hiddenBias;
};

/// `sequence` is [steps, batch, features], and each state [directions, batch, hidden]. Returns
/// the outputs as [steps, directions, batch, hidden], and then the last states.
std::vector<std::string> recurrentLayer(Builder& b, const CellKind& kind,
                                        const std::string& sequence,
                                        const std::vector<CellWeights>& directions,
                                        const std::vector<std::string>& states, int64_t hidden)
{
    b.refuseFloat64();
    // The runtime reorders the gates once, on loading, so that a cell called often is stored once.
    // `part` chooses the codes or the scales of an int8 matrix.
    const auto stacked = [&](std::string CellWeights::* member, const char* part = nullptr) {
        std::vector<std::string> parts;
        for (const CellWeights& weights : directions) {
            const std::string whole =
                b.nameOf(part != nullptr ? b.flow().producer(weights.*member)->valueOf(part)
                                         : weights.*member);
            std::vector<std::string> gates;
            gates.reserve(kind.gates.size());
            for (const int64_t gate : kind.gates) {
                gates.push_back(b.slice(whole, 0, b.integers({gate * hidden}),
                                        b.integers({(gate + 1) * hidden})));
            }
            parts.push_back(b.unsqueeze(b.concat(gates), {0}));
        }
        return b.concat(parts);
    };
    std::vector<std::string> inputs{sequence, stacked(&CellWeights::input),
                                    stacked(&CellWeights::hidden), "", ""};
    if (!directions[0].inputBias.empty()) {
        inputs[3] =
            b.concat({stacked(&CellWeights::inputBias), stacked(&CellWeights::hiddenBias)}, 1);
    }
    inputs.insert(inputs.end(), states.begin(), states.end());
    OnnxGraph::Attributes attributes{
        {"hidden_size", hidden},
        {"direction", std::string(directions.size() == 2 ? "bidirectional" : "forward")}};
    if (kind.type == std::string_view("GRU")) {
        attributes["linear_before_reset"] = int64_t{1};
    }
    if (kind.activation != nullptr) {
        attributes["activations"] = std::vector<std::string>(directions.size(), kind.activation);
    }
    if (!isQdq(b.node())) {
        return b.addWithOutputs(1 + states.size(), kind.type, inputs, attributes);
    }
    inputs.emplace_back(); // no peepholes
    for (const auto& [place, member] :
         {std::pair(1, &CellWeights::input), std::pair(2, &CellWeights::hidden)}) {
        inputs[place] = b.transpose(stacked(member, "input"), 3, 1, 2);
        const std::string scales = stacked(member, "scales");
        // All rows of the hidden state's matrix have one scale. It still gets a zero point for each
        // row, since ONNX Runtime reads as many of them as the input's matrix has.
        inputs.push_back(
            member == &CellWeights::input
                ? scales
                : b.add("ReduceMax", {scales}, {{"axes", Shape{1}}, {"keepdims", int64_t{0}}}));
        inputs.push_back(b.expandLike(b.scalar(0, DType::Int8), scales));
    }
    std::vector<std::string> outputs =
        b.addWithOutputs(3, "DynamicQuantizeLSTM", inputs, attributes);
    b.markRuntimeOperator();
    return outputs;
}

int64_t hiddenSize(Builder& b)
{
    const std::optional<int64_t> size = b.info("hx").sizes.back().fixed();
    if (!size) {
        throw NoLowering("a state of dynamic size");
    }
    return *size;
}

Results recurrentStack(Builder& b, const CellKind& kind)
{
    const Node& node = b.node();
    const DType dtype = b.resultInfo().dtype;
    const int64_t layers = node.integer("num_layers", 1);
    const int64_t directions = 1 + node.integer("bidirectional", 0);
    const bool hasBiases = node.integer("has_biases", 1) != 0;
    const bool isBatchFirst = node.integer("batch_first", 0) != 0;
    std::vector<std::string> weights;
    std::ranges::transform(node.find("params")->references(), std::back_inserter(weights),
                           &ValueRef::name);
    if (std::ssize(weights) != layers * directions * (hasBiases ? 4 : 2)) {
        throw NoLowering("a projection");
    }
    if (node.integer("train", 0) != 0 && node.number("dropout", 0) > 0) {
        throw NoLowering("dropout");
    }
    const std::vector<std::string> firstStates = b.operands("hx", dtype);
    std::vector<std::vector<std::string>> lastStates(firstStates.size());
    std::string sequence =
        isBatchFirst ? b.transpose(b.tensor("input"), 3, 0, 1) : b.tensor("input");
    auto next = weights.begin();
    for (int64_t layer = 0; layer < layers; ++layer) {
        std::vector<CellWeights> cells(directions);
        for (CellWeights& cell : cells) {
            cell = {next[0], next[1], hasBiases ? next[2] : "", hasBiases ? next[3] : ""};
            next += hasBiases ? 4 : 2;
        }
        std::vector<std::string> states = firstStates;
        for (std::string& state : states) {
            state = b.slice(state, 0, b.integers({layer * directions}),
                            b.integers({(layer + 1) * directions}));
        }
        const std::vector<std::string> outputs =
            recurrentLayer(b, kind, sequence, cells, states, hiddenSize(b));
        sequence = b.add("Reshape", {b.transpose(outputs[0], 4, 1, 2), b.integers({0, 0, -1})});
        for (size_t i = 0; i < lastStates.size(); ++i) {
            lastStates[i].push_back(outputs[i + 1]);
        }
    }
    std::vector<std::string> results{isBatchFirst ? b.transpose(sequence, 3, 0, 1) : sequence};
    for (const std::vector<std::string>& ofLayers : lastStates) {
        results.push_back(b.concat(ofLayers));
    }
    return results;
}

Results recurrentCell(Builder& b, const CellKind& kind)
{
    if ((b.node().find("b_ih") == nullptr) != (b.node().find("b_hh") == nullptr)) {
        throw NoLowering("only one of its two biases");
    }
    std::vector<std::string> states = b.operands("hx", b.resultInfo().dtype);
    for (std::string& state : states) {
        state = b.unsqueeze(state, {0});
    }
    const Node& node = b.node();
    const CellWeights weights{node.valueOf("w_ih"), node.valueOf("w_hh"), node.valueOf("b_ih"),
                              node.valueOf("b_hh")};
    const std::vector<std::string> outputs = recurrentLayer(
        b, kind, b.unsqueeze(b.tensor("input"), {0}), {weights}, states, hiddenSize(b));
    for (size_t i = 0; i < states.size(); ++i) {
        states[i] = b.add("Squeeze", {outputs[i + 1], b.integers({0})});
    }
    return states;
}

} // namespace

Lowerings recurrent()
{
    const std::map<std::string, CellKind> kinds{
        {"aten.lstm", {"LSTM", {0, 3, 1, 2}}},
        {"aten.gru", {"GRU", {1, 0, 2}}},
        {"aten.rnn_tanh", {"RNN", {0}, "Tanh"}},
        {"aten.rnn_relu", {"RNN", {0}, "Relu"}},
    };
    Lowerings all;
    for (const auto& [name, kind] : kinds) {
        all[name + ".input"] = [kind](Builder& b) { return recurrentStack(b, kind); };
        all[name + "_cell"] = [kind](Builder& b) { return recurrentCell(b, kind); };
    }
    all[qdq::dynamicLstm] = all["aten.lstm.input"];
    all[qdq::dynamicLstmCell] = all["aten.lstm_cell"];
    return all;
}

} // namespace bitpress::lowering
