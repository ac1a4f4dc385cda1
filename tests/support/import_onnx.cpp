// import_onnx FOLDER…
//
// For each folder, opens its model.onnx as the product does, and exports that in float as
// exported.onnx. If it has an inputs.npz, the imported graph's outputs go to outputs.npz. It checks
// nothing, so that Python can find every fault at once, and prints a line of JSON for each folder.

#include "engine/formats/numpy.h"
#include "engine/graph/kept_nodes.h"
#include "engine/pipeline/source_model.h"
#include "engine/recipe/presets.h"
#include "engine/runtime/interpreter.h"

#include <nlohmann/json.hpp>

#include "engine/core/error.h"
#include <iostream>

namespace {

using namespace bitpress;

void convert(const fs::path& folder, Json& found)
{
    const auto source = openSourceModel((folder / "model.onnx").string());
    for (const Node& node : source->normalized.graph.nodes) {
        found["operators"].push_back(node.op());
    }
    found["kept"] = keptTypesOf(source->normalized.graph);
    const Plan plan = source->plan(presetNamed("float").recipe, defaultBackend());
    source->requireFeasible(plan);
    plan.backend->write(source->normalized, {}, plan, folder / "exported.onnx", {});
    if (!fs::exists(folder / "inputs.npz")) {
        return;
    }
    const NpzFile given(folder / "inputs.npz");
    std::vector<Tensor> inputs;
    inputs.reserve(source->signature.inputs.size());
    for (size_t i = 0; i < source->signature.inputs.size(); ++i) {
        inputs.push_back(
            given.read("arr_" + std::to_string(i)).as(source->signature.inputs[i].dtype));
    }
    std::map<std::string, Tensor> outputs;
    for (const Tensor& output : Interpreter(source->normalized).run(inputs, {})) {
        outputs.emplace("arr_" + std::to_string(outputs.size()), output);
    }
    writeNpz(folder / "outputs.npz", outputs);
}

} // namespace

int main(int argc, char** argv)
try {
    for (const char* folder : std::span(argv + 1, argc - 1)) {
        Json found{{"operators", Json::array()}};
        try {
            convert(folder, found);
        } catch (const Error& error) {
            found["error"] = std::string(error.what()) + " " + error.detail();
        } catch (const std::exception& error) {
            found["error"] = std::string("unexpected: ") + error.what();
        }
        std::cout << found.dump() << '\n' << std::flush;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
