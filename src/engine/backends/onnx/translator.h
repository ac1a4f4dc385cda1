#pragma once

#include "engine/backends/onnx/builder.h"
#include "engine/backends/onnx/decompositions.h"
#include "engine/runtime/constants.h"

namespace bitpress::lowering {

/// Finds each node's ONNX form: its lowering, else its value if that is constant, else PyTorch's
/// decomposition of it. Nodes with none are collected, so that one error can name them all.
class Translator {
public:
    Translator(const Model& model, const OnnxSettings& settings, int64_t opset, const Job& job);

    Builder& builder() { return m_builder; }
    void lower(const Node& node);
    void refuseObstacles() const;

private:
    std::vector<std::string> translate(const Node& node);
    std::vector<std::string> replaceByConstants(const Node& node);
    std::vector<std::string> decompose(const Node& node);
    std::string describe(const Node& node, const std::string& feature) const;

    const Job& m_job;
    Builder m_builder;
    ConstantValues m_constants;
    Decompositions m_decompositions;
    /// The nodes whose decompositions are being lowered, outermost first.
    std::vector<const Node*> m_decomposing;
    /// For each operator that cannot be lowered, the modules that use it.
    std::map<std::string, std::vector<std::string>> m_obstacles;
};

} // namespace bitpress::lowering
