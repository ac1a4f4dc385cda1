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

    static Axis fixedAt(int64_t size) { return {size, size, ""}; }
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

    std::optional<size_t> inputNamed(std::string_view name) const;
    /// The input that is 0 at padding tokens, if there is one.
    std::optional<size_t> maskInput() const;

    std::vector<InputPort> inputsAndNoise() const;

    /// Finds the batch axis among the inputs' first axes, marks the inputs that have it, and sets
    /// the noise apart.
    void settleInputs();
    /// The old names of inputs stay as aliases. A list of another length is ignored.
    void rename(const std::vector<std::string>& inputNames,
                const std::vector<std::string>& outputNames);
};

Signature signatureOf(const Model& model);

} // namespace bitpress
