#pragma once

#include "engine/importers/onnx/graph_builder.h"

#include <unordered_map>

namespace bitpress::importing {

/// Values by their names in the file.
using Scope = std::map<std::string, Ref>;
/// The version of each domain.
using Opsets = std::unordered_map<std::string, int>;

/// Whether the inputs' values, and not only their sizes, decide the sizes of the node's results.
bool sizesDependOnData(const onnx::NodeProto& node, const Scope& reads);

/// The value's type, with each free size named by its expression.
onnx::TypeProto typeOf(const Value& value);

/// One value for each output of a node, with what ONNX's library can tell of its type, given the
/// values that it `reads`.
Refs inferResults(const onnx::NodeProto& node, const Scope& reads, const Opsets& opsets,
                  GraphBuilder& builder);

/// The same from types that were found elsewhere. A size that they leave open gets a new symbol.
Refs resultsOfTypes(const std::vector<onnx::TypeProto>& types, const onnx::NodeProto& node,
                    const Scope& reads, GraphBuilder& builder);

} // namespace bitpress::importing
