// dump_tensors MODEL SAMPLES FOLDER [COUNT [ARCHITECTURE]]
//
// Writes what the engine makes of a model, for Python to judge:
//   tensors.npz   input_N and output_N for one batch, normalized_N from the normalized graph, and
//                 fastest_N from the fastest kernels
//   names.txt     the samples of that batch, a line each
//   copy.pt2      the model, read and written again

#include "engine/data/samples.h"
#include "engine/formats/numpy.h"
#include "engine/formats/pt2/archive.h"
#include "engine/pipeline/source_model.h"
#include "engine/runtime/interpreter.h"

#include <iostream>

namespace {

using namespace bitpress;

void dump(const std::shared_ptr<const SourceModel>& sourceModel, const fs::path& samples,
          const fs::path& folder, int64_t count)
{
    const InputSpec inputSpec = sourceModel->inputSpec();
    const Samples first =
        Samples(openDataset(samples, inputSpec), inputSpec, std::nullopt).slice(0, count);
    const std::vector<Tensor> inputs = first.batch().inputs;
    std::string names;
    for (int64_t i = 0; i < first.size(); ++i) {
        names += first.nameOf(i) + "\n";
    }

    std::map<std::string, Tensor> arrays;
    const auto add = [&](const std::string& prefix, const std::vector<Tensor>& tensors) {
        for (size_t i = 0; i < tensors.size(); ++i) {
            arrays[prefix + std::to_string(i)] = tensors[i];
        }
    };
    Interpreter interpreter(sourceModel->checkpoint.model);
    interpreter.run(inputs, {}); // the second run shows whether the first left anything changed
    add("output_", interpreter.run(inputs, {}));
    add("normalized_", Interpreter(sourceModel->normalized).run(inputs, {}));
    add("fastest_", Interpreter(sourceModel->checkpoint.model, Kernels::Fastest).run(inputs, {}));
    add("input_", inputs);
    writeNpz(folder / "tensors.npz", arrays, ZipUse::Temporary);
    writeFile(folder / "names.txt", names);
    writePt2({sourceModel->checkpoint.model}, folder / "copy.pt2");
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        dump(openSourceModel(arguments.at(0), {arguments.size() > 4 ? arguments[4] : ""}),
             arguments.at(1), arguments.at(2),
             arguments.size() > 3 ? std::stoll(arguments[3]) : 64);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
