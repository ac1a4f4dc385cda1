// dump_tensors MODEL SAMPLES FOLDER [COUNT]
//
// Writes what the engine makes of a model, for Python to judge:
//   tensors.npz   input_N and output_N for one batch, and normalized_N from the normalized graph
//   names.txt     the samples of that batch, a line each
//   copy.pt2      the model, read and written again

#include "engine/data/dataset.h"
#include "engine/formats/numpy.h"
#include "engine/formats/pt2/archive.h"
#include "engine/pipeline/subject.h"
#include "engine/runtime/interpreter.h"

#include <iostream>

namespace {

using namespace bitpress;

void dump(const std::string& source, const fs::path& samples, const fs::path& folder, int64_t count)
{
    const auto subject = openSubject(source);
    const Signature& signature = subject->signature;
    const auto dataset = openDataset(samples, {signature, subject->checkpoint.card});
    std::vector<std::vector<Tensor>> columns(signature.inputs.size());
    std::string names;
    for (int64_t index = 0; index < std::min(count, dataset->size()); ++index) {
        const std::vector<Tensor> sample = dataset->load(index);
        for (size_t i = 0; i < sample.size(); ++i) {
            columns[i].push_back(sample[i]);
        }
        names += dataset->nameOf(index) + "\n";
    }
    std::vector<Tensor> inputs;
    inputs.reserve(columns.size());
    for (size_t i = 0; i < columns.size(); ++i) {
        inputs.push_back(signature.inputs[i].batched ? Tensor::concatenate(columns[i])
                                                     : columns[i][0]);
    }

    std::map<std::string, Tensor> arrays;
    const auto add = [&](const std::string& prefix, const std::vector<Tensor>& tensors) {
        for (size_t i = 0; i < tensors.size(); ++i) {
            arrays[prefix + std::to_string(i)] = tensors[i];
        }
    };
    Interpreter interpreter(subject->checkpoint.model);
    interpreter.run(inputs, {}); // the second run shows whether the first left anything changed
    add("output_", interpreter.run(inputs, {}));
    add("normalized_", Interpreter(subject->normalized).run(inputs, {}));
    add("input_", inputs);
    writeNpz(folder / "tensors.npz", arrays, ZipUse::Passing);
    writeFile(folder / "names.txt", names);
    writePt2({subject->checkpoint.model}, folder / "copy.pt2");
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        dump(arguments.at(0), arguments.at(1), arguments.at(2),
             arguments.size() > 3 ? std::stoll(arguments[3]) : 64);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
