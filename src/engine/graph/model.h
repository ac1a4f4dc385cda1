#pragma once

#include "engine/graph/guard.h"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace bitpress {

struct Weight {
    enum class Kind { Parameter, Buffer, TransientBuffer, Constant };

    std::string value; ///< its name in the graph: "p_fc_weight"
    std::string name;  ///< its name in the module: "fc.weight"
    Kind kind = Kind::Parameter;
    Tensor tensor; ///< tied weights share their storage
};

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

    /// Each leaf's keys or positions, from the outside in.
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
    /// Its inputs are the caller's alone; the weights are in scope without being listed.
    Graph graph;
    std::vector<Weight> weights;
    /// One for each graph input; inputs fixed at export have no value to carry the name.
    std::vector<std::string> inputNames;
    /// They describe the first graph outputs.
    std::vector<Mutation> mutations;

    Nesting inputNesting; ///< the pair (args, kwargs)
    Nesting outputNesting;
    std::vector<std::string> argumentNames;
    std::map<std::string, std::vector<std::string>> tupleFields;
    /// By symbol or expression: "s0", "2*s0".
    std::map<std::string, SizeRange> sizeRanges;
    /// They name graph inputs.
    std::vector<SizeFormula> guards;
    std::vector<std::string> modulePaths;
    std::string torchVersion;
    /// For the flat tensors, where the arguments' own names say nothing; else empty.
    std::vector<std::string> inputLabels;
    std::vector<std::string> outputLabels;

    const Weight* findWeight(const std::string& value) const;
    /// Adds a weight under an unused name near `name`, and returns its name in the graph.
    std::string addWeight(const std::string& name, Weight::Kind kind, const Tensor& tensor);
    /// Drops weights that no node reads, except other names for a weight that stays.
    void dropUnusedWeights();
    /// Each graph input's value name; empty for one that was fixed at export.
    std::vector<std::string> inputValues() const;
    /// Each graph input's keys, starting with the name of its argument of `forward`.
    std::vector<std::vector<std::string>> inputPaths() const;
    /// The outputs that the caller receives.
    std::vector<Argument> userOutputs() const;
};

/// "layer1.0" for "layer1.0.weight".
std::string parentPath(const std::string& path);
std::string childPath(const std::string& parent, const std::string& name);
/// Whether `path` is `ancestor` or lies below it, by whole segments. The root is "".
bool pathIsWithin(const std::string& path, const std::string& ancestor);
/// "(root)" for the empty path.
std::string displayPath(const std::string& path);

} // namespace bitpress
