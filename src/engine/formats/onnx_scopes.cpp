#include "engine/formats/onnx_scopes.h"

#include "engine/core/text.h"
#include "engine/graph/model.h"

#include <algorithm>

namespace bitpress {
namespace {

/// The texts of a Python list in the node's metadata, without the last, which names the operator.
std::vector<std::string> listedScopes(const onnx::NodeProto& node, std::string_view key)
{
    const auto entry =
        std::ranges::find(node.metadata_props(), key, &onnx::StringStringEntryProto::key);
    const std::vector<std::string> pieces = entry != node.metadata_props().end()
                                                ? split(entry->value(), '\'')
                                                : std::vector<std::string>();
    std::vector<std::string> texts;
    for (size_t i = 1; i + 2 < pieces.size(); i += 2) {
        texts.push_back(pieces[i]);
    }
    return texts;
}

constexpr std::string_view scopesKey = "pkg.torch.onnx.name_scopes";

} // namespace

std::string dottedPath(const std::vector<std::string>& parts)
{
    std::string path;
    for (std::string part : parts) {
        std::ranges::replace_if(
            part, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '_');
        path = part.empty() ? path : childPath(path, part);
    }
    return path;
}

std::string moduleOfNode(const onnx::NodeProto& node)
{
    if (const std::vector<std::string> listed = listedScopes(node, scopesKey); !listed.empty()) {
        return dottedPath(split(listed.back(), '.'));
    }
    // TensorFlow Lite joins the names of the operators that it has fused.
    std::vector<std::string> scopes = split(node.name().substr(0, node.name().find(';')), '/');
    std::erase_if(scopes,
                  [](auto& scope) { return scope.empty() || scope.ends_with("PartitionedCall"); });
    std::vector<std::string> parts;
    for (size_t i = 0; i + 1 < scopes.size(); ++i) {
        if (i + 2 == scopes.size() || !scopes[i + 1].starts_with(scopes[i] + ".")) {
            std::ranges::copy(split(scopes[i], '.'), std::back_inserter(parts));
        }
    }
    return dottedPath(parts);
}

std::string moduleOfWeight(const std::string& name)
{
    return name.find_first_of("/:") == std::string::npos &&
                   name.find_first_not_of("0123456789", name.rfind('.') + 1) != std::string::npos
               ? dottedPath(split(parentPath(name), '.'))
               : "";
}

std::map<std::string, std::string> classesAround(const onnx::NodeProto& node)
{
    const std::vector<std::string> paths = listedScopes(node, scopesKey);
    const std::vector<std::string> names = listedScopes(node, "pkg.torch.onnx.class_hierarchy");
    std::map<std::string, std::string> classes;
    for (size_t i = 0; i < std::min(paths.size(), names.size()); ++i) {
        classes[dottedPath(split(paths[i], '.'))] = dottedPath(split(names[i], '.'));
    }
    return classes;
}

} // namespace bitpress
