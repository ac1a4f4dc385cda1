#include "engine/formats/onnx_references.h"

#include "engine/core/limits.h"
#include "engine/formats/containment.h"
#include "engine/formats/onnx_fields.h"

#include <map>
#include <set>

namespace bitpress {
namespace {

enum class Part { Model, Function, Graph, Node, Attribute, SparseTensor, Tensor, DataFact };

/// The fields of onnx.proto's messages that can lead to a tensor, by number.
const std::map<Part, std::map<int, Part>> ways{
    {Part::Model, {{7, Part::Graph}, {25, Part::Function}}},
    {Part::Function, {{7, Part::Node}, {11, Part::Attribute}}},
    {Part::Graph, {{1, Part::Node}, {5, Part::Tensor}, {15, Part::SparseTensor}}},
    {Part::Node, {{5, Part::Attribute}}},
    {Part::Attribute,
     {{5, Part::Tensor},
      {6, Part::Graph},
      {10, Part::Tensor},
      {11, Part::Graph},
      {22, Part::SparseTensor},
      {23, Part::SparseTensor}}},
    {Part::SparseTensor, {{1, Part::Tensor}, {2, Part::Tensor}}},
    {Part::Tensor, {{13, Part::DataFact}}},
};

void collectLocations(const Storage& message, Part part, int64_t depth, const fs::path& file,
                      std::set<std::string>& locations)
{
    requireWithin(Limit::Nesting, depth, file.string());
    if (part == Part::DataFact) {
        std::string key;
        std::string value;
        takeFields(message, 1, false, file, [&](const Storage& text) { key = text.view(); });
        takeFields(message, 2, false, file, [&](const Storage& text) { value = text.view(); });
        if (key == "location") {
            locations.insert(value);
        }
        return;
    }
    for (const auto& [number, inner] : ways.at(part)) {
        takeFields(message, number, false, file, [&](const Storage& field) {
            collectLocations(field, inner, depth + 1, file, locations);
        });
    }
}

} // namespace

std::vector<fs::path> containedDataOf(const fs::path& file)
{
    std::set<std::string> locations;
    collectLocations(Storage::map(file), Part::Model, 0, file, locations);
    std::vector<fs::path> files;
    files.reserve(locations.size());
    for (const std::string& location : locations) {
        files.push_back(memberOf(file.parent_path(), location));
    }
    return files;
}

} // namespace bitpress
