#pragma once

// The graph's part of a .pt2 file's model.json, in both directions.

#include "engine/core/json.h"
#include "engine/graph/model.h"

#include <string>

namespace bitpress::pt2 {

/// A union is stored as an object with one key, which says what it holds.
std::pair<std::string, const Json&> openUnion(const Json& json);

/// Checks that every value is described, and is assigned before it is read.
Graph readGraph(const Json& json);
TensorInfo readTensorInfo(const Json& json);

Json writeGraph(const Graph& graph);
Json writeArgument(const Argument& argument);
Json writeTensorInfo(const TensorInfo& info);

/// A pytree specification. With `plainMappings`, classes with named fields, such as Hugging Face's
/// outputs, become dictionaries, so that Python needs no import to load the file.
Nesting readNesting(const std::string& text, bool plainMappings, const std::string& where);
std::string writeNesting(const Nesting& nesting);

} // namespace bitpress::pt2
