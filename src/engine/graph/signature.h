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
    /// A dynamic size is factor × root + offset, where `root` is a symbol; usually just the root.
    std::string root;
    int64_t factor = 1;
    int64_t offset = 0;
    /// Whether the inputs' values decide the length, as for the boxes that a detector keeps.
    bool dependsOnData = false;

    static Axis fixedAt(int64_t size) { return {size, size, ""}; }
    int64_t lengthFor(int64_t rootValue) const { return (factor * rootValue) + offset; }
    bool isFixed() const { return min == max; }
};

Axis axisOf(const Symbolic& size, const Model& model);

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
    /// Inputs that replace the model's random operators, passed after `inputs`; see noise.h.
    std::vector<InputPort> noise;
    std::vector<std::string> outputs;
    /// One for each output.
    std::vector<OutputForm> outputForms;
    Axis batch;
    /// True if no axis counts samples, as for a graph's nodes and edges. A sample is then the
    /// inputs of one call, and no input is `batched`.
    bool takesWholeCalls = false;
    /// Whether the model's runners can decode a step at a time; see `Runner::decoder`.
    bool generates = false;
    /// The names of the buffers that a call updates for the next one; see runtime/state.h.
    std::vector<std::string> state;
    /// Each input's shape at export, with a batch size of 1; empty if the file does not record it.
    std::vector<Shape> exampleShapes;
    /// Conditions on the inputs' sizes; see `conditionsOf`.
    std::vector<SizeFormula> guards;

    std::optional<size_t> inputNamed(std::string_view name) const;
    /// The input that is 0 at padding tokens, if there is one. An encoder-decoder has its
    /// decoder's.
    std::optional<size_t> maskInput() const;
    /// Whether the last two inputs are the tokens that a decoder has written so far, and their
    /// mask.
    bool isEncoderDecoder() const;

    std::vector<InputPort> inputsAndNoise() const;

    /// The text of the first guard that a batch with these shapes violates; nullopt if all hold.
    std::optional<std::string> brokenGuard(std::vector<Shape> shapes, int64_t batchSize) const;
    /// The smallest batch size from `least` to `least` + 64 that satisfies every guard, if any.
    std::optional<int64_t> batchSizeFrom(int64_t least, const std::vector<Shape>& shapes) const;
    /// Stores `conditions` as the guards, and narrows the axes' ranges to the bounds among them.
    void adopt(std::vector<SizeFormula> conditions);

    /// Finds the batch axis among the inputs' first axes, unless `takesWholeCalls` is set. Marks
    /// the inputs that have it, and moves the noise inputs to `noise`.
    void inferBatchAxis();
    /// Renames the ports; old input names become aliases. A list of the wrong length is ignored.
    void rename(const std::vector<std::string>& inputNames,
                const std::vector<std::string>& outputNames);
};

/// Every constraint on a model's dynamic input sizes: ranges, equal lengths and its own guards.
std::vector<SizeFormula> conditionsOf(const Model& model);

Signature signatureOf(const Model& model);

} // namespace bitpress
