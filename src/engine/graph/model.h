#pragma once

#include "engine/graph/guard.h"
#include "engine/graph/weights.h"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace bitpress {

/// How flat inputs or outputs nest into Python containers.
struct Nesting {
    using Key = std::variant<int64_t, std::string>;

    /// Python's name for the container, such as "builtins.dict"; empty for a leaf.
    std::string type;
    /// A named tuple's registered name.
    std::string tupleName;
    /// One for each child of a mapping; else empty.
    std::vector<Key> keys;
    std::vector<Nesting> children;

    /// For each leaf, its path of keys or positions, outermost first.
    std::vector<std::vector<std::string>> leafPaths() const;
};

/// A graph output that is written back to a buffer or an input, not returned to the caller.
struct Mutation {
    enum class Kind { Buffer, Parameter, Input };
    Kind kind = Kind::Buffer;
    std::string target;
};

struct SizeRange {
    std::optional<int64_t> min;
    std::optional<int64_t> max;
};

/// An exported program. Copying one copies no weights.
struct Model {
    /// `graph.inputs` lists only the caller's inputs; weights are in scope without being listed.
    Graph graph;
    Weights weights;
    /// One name for each graph input, including those fixed at export, which have no graph value.
    std::vector<std::string> inputNames;
    /// Describes the first `mutations.size()` graph outputs.
    std::vector<Mutation> mutations;

    Nesting inputNesting; ///< the pair (args, kwargs)
    Nesting outputNesting;
    std::vector<std::string> argumentNames;
    std::map<std::string, std::vector<std::string>> tupleFields;
    /// The range of each dynamic size, by symbol or expression: "s0", "2*s0".
    std::map<std::string, SizeRange> sizeRanges;
    /// Conditions on the sizes of the graph inputs, which they refer to by value name.
    std::vector<SizeFormula> guards;
    std::vector<std::string> modulePaths;
    std::string torchVersion;
    /// Optional names for the flattened inputs and outputs, which override the derived ones.
    std::vector<std::string> inputLabels;
    std::vector<std::string> outputLabels;
    /// Optional names for dynamic sizes, by symbol.
    std::map<std::string, std::string> axisLabels;
    /// For a model from an ONNX file, a serialized ModelProto with only what an ONNX export
    /// repeats: the metadata, the imported opsets, and the inputs and outputs as declared.
    std::shared_ptr<const std::string> onnxHeader;
    /// The folder with the model's tokenizer and its config.json, for a format that holds them.
    std::string sidecarFolder;

    const Weight* findWeight(const std::string& value) const { return weights.find(value); }
    /// Adds a weight under an unused name near `name`, and returns its name in the graph.
    std::string addWeight(const std::string& name, Weight::Kind kind, const Tensor& tensor);
    /// Drops weights that are neither read nor mutated, except those tied to one that stays.
    void dropUnusedWeights();
    /// Each graph input's value name; empty for one that was fixed at export.
    std::vector<std::string> inputValues() const;
    /// Each graph input's path of keys, starting with the name of its `forward` argument.
    std::vector<std::vector<std::string>> inputPaths() const;
    /// The outputs that the caller receives.
    std::vector<Argument> userOutputs() const;
};

/// "layer1.0" for "layer1.0.weight".
std::string parentPath(const std::string& path);
std::string childPath(const std::string& parent, const std::string& name);
/// Whether `path` is `ancestor` or lies below it, by whole segments. The root is "".
bool pathIsWithin(const std::string& path, const std::string& ancestor);
/// The path as shown to users: "(root)" if it is empty.
std::string displayPath(const std::string& path);

} // namespace bitpress
