// lower_model MODEL.pt2 FILE.onnx [OPSET]
//
// Writes a float model as ONNX and checks nothing, so that Python can find every fault at once.
// Opset 14 gets standard operators only. Without arguments, it lists the lowered operators.

#include "engine/backends/onnx/onnx_graph.h"
#include "engine/core/text.h"
#include "engine/formats/pt2/archive.h"
#include "engine/passes/normalize.h"

#include <iostream>

int main(int argc, char** argv)
{
    using namespace bitpress;
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        if (arguments.empty()) {
            std::cout << join(loweredOperators(), "\n") << '\n';
            return 0;
        }
        Recipe recipe;
        if (arguments.size() > 2) {
            recipe.onnx.opset = std::stoll(arguments[2]);
        }
        recipe.onnx.standardOperatorsOnly = recipe.onnx.opset == 14;
        writeOnnx({lowerToOnnx(normalized(readPt2(arguments.at(0)).model), recipe)},
                  arguments.at(1));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
