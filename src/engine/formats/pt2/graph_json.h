#pragma once

// Reads and writes the graph part of a .pt2 file's model.json.

#include "engine/core/json.h"
#include "engine/graph/model.h"

#include <string>

namespace bitpress::pt2 {

/// Returns the tag and content of a union, which is stored as an object with one key.
std::pair<std::string, const Json&> openUnion(const Json& json);

/// Also checks that every value is assigned once before it is read, and that tensors have shapes.
Graph readGraph(const Json& json);
TensorInfo readTensorInfo(const Json& json);

Json writeGraph(const Graph& graph);
Json writeArgument(const Argument& argument);
Json writeTensorInfo(const TensorInfo& info);

/// Parses a pytree specification. With `plainMappings`, classes with named fields, such as Hugging
/// Face's outputs, become dictionaries, so that Python needs no import to load the file.
Nesting readNesting(const std::string& text, bool plainMappings, const std::string& where);
std::string writeNesting(const Nesting& nesting);

} // namespace bitpress::pt2
