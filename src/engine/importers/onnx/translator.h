#pragma once

#include "engine/core/job.h"
#include "engine/importers/onnx/module_names.h"
#include "engine/importers/onnx/parts.h"

namespace bitpress::importing {

/// Goes through a file's nodes. Each is computed if it is constant, else converted to our
/// operators, else kept as it is.
class Translator {
public:
    /// `header` is the model without its nodes. All arguments must outlive the translator.
    Translator(const SourceFile& source, const onnx::ModelProto& header, GraphBuilder& builder,
               const Job& job);

    /// `scope` has the values around the graph, and gets the graph's own.
    void translate(const onnx::GraphProto& graph, Scope& scope);
    /// A value that is not plain, as the tensor that carries it out of the model.
    std::string carriedOutput(const std::string& name, const Value& value);

private:
    Refs translate(const onnx::NodeProto& node, const Scope& reads);
    Refs resultsOf(const KeptNode& kept);
    /// Empty if the node is not computed from constants, or would blow them up.
    Refs folded(const KeptNode& kept, const Refs& results);
    void keep(const std::shared_ptr<const KeptNode>& kept, const Refs& results);
    std::vector<std::string> addKept(const KeptNode& kept, const std::vector<bool>& wanted,
                                     const std::vector<TensorInfo>& infos);

    /// An If, as the branch that is taken, or else as a condition of ours.
    Refs branch(const onnx::NodeProto& node, const Scope& reads);
    Refs outputsOf(const onnx::GraphProto& body, Scope scope);

    const SourceFile& m_source;
    const onnx::ModelProto& m_header;
    GraphBuilder& m_builder;
    const Job& m_job;
    Opsets m_opsets;
    ModuleNames m_names;
    /// The types that the file declares for its values.
    std::map<std::string, const onnx::TypeProto*> m_declared;
    int64_t m_places = 0;
    /// How many subgraphs the current node lies in.
    int m_depth = 0;
};

Ref valueOf(const std::shared_ptr<const OnnxTensor>& stored);

} // namespace bitpress::importing
