#pragma once

#include "engine/graph/model.h"

#include <limits>
#include <string>
#include <vector>

namespace bitpress {

struct Axis {
    int64_t min = 1;
    int64_t max = std::numeric_limits<int64_t>::max();
    /// Axes with one symbol must be equally long. Empty if the size is fixed.
    std::string symbol;
    /// A free size is factor × root + offset, and most are just their root.
    std::string root;
    int64_t factor = 1;
    int64_t offset = 0;

    static Axis fixedAt(int64_t size) { return {size, size, ""}; }
    int64_t lengthFor(int64_t rootValue) const { return (factor * rootValue) + offset; }
    bool isFixed() const { return min == max; }
};

struct InputPort {
    std::string name;
    /// Other names that a file of samples may use for it.
    std::vector<std::string> aliases;
    DType dtype = DType::Float32;
    std::vector<Axis> axes;
    /// False for an input that all samples share, such as a mask without a batch axis.
    bool batched = true;

    /// "[N, 3, 224, 224]"
    std::string shapeText() const;
};

struct OutputForm {
    DType dtype = DType::Float32;
    std::vector<Axis> axes;
};

/// The tensors that a model takes and returns, flattened, whatever its format.
struct Signature {
    std::vector<InputPort> inputs;
    /// Passed after the inputs, in place of what the model would draw; see noise.h.
    std::vector<InputPort> noise;
    std::vector<std::string> outputs;
    /// One for each output.
    std::vector<OutputForm> outputForms;
    Axis batch;
    /// Of one sample of each input, as the model was exported; empty if the file does not say.
    std::vector<Shape> exampleShapes;
    /// See `conditionsOf`.
    std::vector<SizeFormula> guards;

    std::optional<size_t> inputNamed(std::string_view name) const;
    /// The input that is 0 at padding tokens, if there is one.
    std::optional<size_t> maskInput() const;

    std::vector<InputPort> inputsAndNoise() const;

    /// The first guard, in words, that a batch of samples with these shapes does not meet.
    std::optional<std::string> brokenGuard(std::vector<Shape> shapes, int64_t batchSize) const;
    /// The least batch size from `least` on that meets them all, if there is one near.
    std::optional<int64_t> batchSizeFrom(int64_t least, const std::vector<Shape>& shapes) const;
    /// Takes the guards that a file records, and the axes' ranges from them.
    void adopt(std::vector<SizeFormula> conditions);

    /// Finds the batch axis among the inputs' first axes, marks the inputs that have it, and sets
    /// the noise apart.
    void settleInputs();
    /// The old names of inputs stay as aliases. A list of another length is ignored.
    void rename(const std::vector<std::string>& inputNames,
                const std::vector<std::string>& outputNames);
};

/// All that a model asks of its inputs' free sizes: ranges, equal lengths and its own guards.
std::vector<SizeFormula> conditionsOf(const Model& model);

Signature signatureOf(const Model& model);

} // namespace bitpress
