#pragma once

#include "engine/core/job.h"
#include "engine/formats/onnx_file.h"
#include "engine/graph/model.h"
#include "engine/recipe/recipe.h"

#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace bitpress {

/// An ONNX model before it is serialized. Weights are still shared with the source model, so
/// lowering is cheap enough to serve as the check that a model can be exported.
struct OnnxGraph {
    using Attribute =
        std::variant<int64_t, float, std::string, std::vector<int64_t>, std::vector<std::string>>;
    using Attributes = std::map<std::string, Attribute>;

    struct Body;

    struct Operation {
        std::string type;
        std::string name;
        std::vector<std::string> inputs;
        std::vector<std::string> outputs;
        Attributes attributes;
        /// Whether the operation is in the domain com.microsoft.
        bool ofRuntime = false;
        /// The subgraphs of an If or a Loop, by attribute name.
        std::map<std::string, std::shared_ptr<Body>> bodies;
        /// A serialized NodeProto that is written as it is. `inputs` then lists all that it reads.
        std::string verbatim;
    };

    struct Port {
        std::string name;
        DType dtype = DType::Float32;
        /// A size, or the name of a dynamic axis, which may be empty.
        std::vector<std::variant<int64_t, std::string>> axes;
    };

    /// It may read any value of the graphs around it.
    struct Body {
        std::vector<Port> inputs;
        std::vector<Port> outputs;
        std::vector<Operation> operations;
    };

    int64_t opset = 17;
    std::vector<Port> inputs;
    std::vector<Port> outputs;
    std::vector<Operation> operations;
    std::map<std::string, Tensor> initializers;
    /// Lines of text for each of `onnxKeys`.
    std::map<std::string, std::vector<std::string>> metadata;
    /// For the id of a convolution or linear layer, the name of the operation that multiplies.
    std::map<std::string, std::string> layerOperations;

    /// See `Model::onnxHeader`.
    std::shared_ptr<const std::string> header;

    /// Drops the operations and initializers that lead to no output.
    void dropUnused();
    /// Visits the operations of subgraphs too.
    void forEachOperation(const std::function<void(const Operation&)>& visit) const;
};

/// `model` is normalized. Throws an input error that names every operator, with its module, that
/// has no lowering.
OnnxGraph lowerToOnnx(const Model& model, const Recipe& recipe, const Job& job = {});

/// The operators that have a lowering, with or without their overload names.
std::vector<std::string> loweredOperators();

/// Protobuf's 2 GiB limit, less some room for runtimes that add to a graph on loading it.
constexpr int64_t mostInlineBytes = 2'000'000'000;

/// A model's graph, followed by its encoder's if it is a decoder.
using OnnxGraphs = std::vector<OnnxGraph>;

/// Writes the first graph to `path`, and an encoder beside it. The weights go into
/// `externalDataOf(path)` if they exceed `inlineLimit`, or if the graphs share some. The result has
/// passed the ONNX checker. The same graphs always give the same bytes.
void writeOnnx(const OnnxGraphs& graphs, const std::filesystem::path& path, const Job& job = {},
               int64_t inlineLimit = mostInlineBytes);

/// The size of the graphs with each weight inside one of them, found without copying any.
int64_t onnxSize(const OnnxGraphs& graphs);

} // namespace bitpress
