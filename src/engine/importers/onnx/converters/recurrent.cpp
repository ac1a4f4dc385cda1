// LSTMs and GRUs with their usual gates.

#include "engine/importers/onnx/call.h"

#include "engine/formats/onnx_nodes.h"

#include <algorithm>

namespace bitpress::importing {
namespace {

class RecurrentLayer {
public:
    explicit RecurrentLayer(Call& call)
        : m_call(call), m_isLstm(call.node().op_type() == "LSTM"),
          m_width(fixedOf(call[2]->size(2))),
          m_directions(call.text("direction", "forward") == "bidirectional" ? 2 : 1)
    {
        require(call.text("direction", "") != "reverse" && !call.optional(4) && !call.optional(7) &&
                !call.has("clip") && call.integer("layout", 0) == 0 &&
                call.integer("input_forget", 0) == 0 && hasUsualGates() &&
                (m_isLstm || call.integer("linear_before_reset", 0) == 1) &&
                call[0]->dtype() == DType::Float32);
    }

    Refs convert()
    {
        Call& c = m_call;
        const Sizes state{m_directions, c[0]->size(1), m_width};
        Refs results{formLike(c[0], {c[0]->size(0), c[0]->size(1), m_directions * m_width}),
                     formLike(c[0], state)};
        if (m_isLstm) {
            results.push_back(formLike(c[0], state));
        }
        const Operand initial =
            m_isLstm ? Operand(Refs{initialState(5), initialState(6)}) : Operand(initialState(5));
        c.builder().add(m_isLstm ? "aten.lstm.input" : "aten.gru.input",
                        {c[0], initial, parameters(), c.optional(3) != nullptr, 1, 0.0, false,
                         m_directions == 2, false},
                        results);
        const Ref apart =
            c.onnx("Reshape", {results[0], integersOf({0, 0, m_directions, m_width})});
        results[0] = c.onnx("Transpose", {apart}, {{"perm", Shape{0, 2, 1, 3}}});
        return results;
    }

private:
    bool hasUsualGates() const
    {
        const onnx::AttributeProto* given = findAttribute(m_call.node(), "activations");
        for (int i = 0; given != nullptr && i < given->strings_size(); ++i) {
            if (given->strings(i) != (i % (m_isLstm ? 3 : 2) == 0 ? "Sigmoid" : "Tanh")) {
                return false;
            }
        }
        return true;
    }

    Ref initialState(size_t input)
    {
        Call& c = m_call;
        const Numbers shape{m_directions, c.builder().lengthOf(c[0], 1), m_width};
        return c.optional(input)
                   ? c[input]
                   : c.builder().add("aten.zeros.default", {shape},
                                     formLike(c[0], {m_directions, c[0]->size(1), m_width}));
    }

    /// One direction's rows of a stored input, from gate number `first` on, in PyTorch's order.
    Ref gatesOf(size_t input, int64_t direction, int64_t first, const std::string& role)
    {
        const std::optional<Tensor>& stored = m_call[input]->constant;
        if (!stored || stored->rank() < 2) {
            throw NoForm();
        }
        const Tensor own = stored->rows(direction, 1)
                               .reshaped({stored->shape().begin() + 1, stored->shape().end()});
        std::vector<Tensor> gates;
        for (const int64_t gate : m_isLstm ? Shape{0, 2, 3, 1} : Shape{1, 0, 2}) {
            gates.push_back(own.rows((first + gate) * m_width, m_width));
        }
        Ref reordered = constantOf(Tensor::concatenate(gates));
        m_call.builder().tensorOf(*reordered, role + (direction == 0 ? "" : "_reverse"));
        return reordered;
    }

    Refs parameters()
    {
        Refs all;
        for (int64_t direction = 0; direction < m_directions; ++direction) {
            all.push_back(gatesOf(1, direction, 0, "weight_ih_l0"));
            all.push_back(gatesOf(2, direction, 0, "weight_hh_l0"));
            if (m_call.optional(3)) {
                all.push_back(gatesOf(3, direction, 0, "bias_ih_l0"));
                all.push_back(gatesOf(3, direction, m_isLstm ? 4 : 3, "bias_hh_l0"));
            }
        }
        return all;
    }

    Call& m_call;
    bool m_isLstm;
    int64_t m_width;
    int64_t m_directions;
};

} // namespace

Converters recurrent()
{
    const auto layer = [](Call& c) { return RecurrentLayer(c).convert(); };
    return {{"LSTM", layer}, {"GRU", layer}};
}

} // namespace bitpress::importing
