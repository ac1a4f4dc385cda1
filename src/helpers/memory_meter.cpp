// memory-meter MODEL INPUTS.npz THREADS prints the peak resident memory, in bytes, that loading and
// running a .pt2 or ONNX file adds to this process.

#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/formats/numpy.h"
#include "engine/formats/pt2/archive.h"
#include "engine/graph/widen.h"
#include "engine/runtime/compute.h"

#include <fstream>
#include <iostream>

namespace bitpress {
namespace {

int64_t statusBytes(const std::string& field)
{
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) {
            return std::stoll(line.substr(field.size())) * 1024;
        }
    }
    throw std::runtime_error("this system does not tell a process its memory.");
}

Deployment load(const fs::path& file)
{
    if (extensionOf(file) == ".onnx") {
        return onnxBackend()->load(file, {});
    }
    const Model model = readPt2(file, {}).model;
    return deploy(narrowFloatTypeOf(model) ? widened(model) : model);
}

int64_t measure(const fs::path& file, const NpzFile& arrays)
{
    std::vector<Tensor> inputs;
    while (inputs.size() < arrays.names().size()) {
        inputs.push_back(arrays.read(std::to_string(inputs.size())).clone());
    }
    const int64_t before = statusBytes("VmRSS:");
    const Deployment deployed = load(file);
    for (int call = 0; call < 2; ++call) { // runtimes plan their memory from the first call
        deployed.runner->run(inputs, {});
    }
    return statusBytes("VmHWM:") - before;
}

} // namespace
} // namespace bitpress

int main(int argc, char** argv)
{
    try {
        if (argc != 4) {
            throw std::runtime_error("usage: memory-meter MODEL INPUTS.npz THREADS");
        }
        const bitpress::ThreadCountScope threads(std::stoi(argv[3]));
        std::cout << bitpress::measure(argv[1], bitpress::NpzFile(argv[2])) << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
