#pragma once

#include "engine/graph/graph.h"
#include "engine/importers/onnx/source_file.h"

namespace bitpress::importing {

/// Gives each node a module: by its own name, else by its weights' names. A layer with neither is
/// named after its block, such as "block3.conv2", and any other node joins the one before it.
class ModuleNames {
public:
    explicit ModuleNames(const SourceFile& source);

    std::vector<ModuleCall> stackOf(const onnx::NodeProto& node) const;
    std::vector<std::string> paths() const;

private:
    void name(const onnx::GraphProto& graph, const std::string& around,
              std::set<std::string> constants);
    void record(const onnx::NodeProto& node, const std::string& path, const std::string& layerType);

    std::string m_file;
    /// The module of each value's node.
    std::map<std::string, std::string> m_modules;
    /// By path, of every module.
    std::map<std::string, std::string> m_classes;
    int m_blocks = 0;
};

} // namespace bitpress::importing
