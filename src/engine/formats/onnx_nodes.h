#pragma once

// Private to the code that reads or writes ONNX's messages.

#include <onnx/onnx_pb.h>

#include <functional>
#include <string>
#include <vector>

namespace bitpress {

constexpr const char* onnxRuntimeDomain = "com.microsoft";

inline bool isStandardDomain(const std::string& domain)
{
    return domain.empty() || domain == "ai.onnx";
}

/// The version of a domain that the model imports; 0 if it imports none.
int64_t opsetOf(const onnx::ModelProto& model, const std::string& domain = {});

/// Visits a graph and the subgraphs of its nodes at any depth, each before those inside it.
void forEachGraph(onnx::GraphProto& graph, const std::function<void(onnx::GraphProto&)>& visit);

/// The names of the values that a node reads, with those that its subgraphs take from around it.
std::vector<std::string> readsOf(const onnx::NodeProto& node);
/// Renames what `readsOf` lists.
void renameReads(onnx::NodeProto& node,
                 const std::function<std::string(const std::string&)>& rename);

const onnx::AttributeProto* findAttribute(const onnx::NodeProto& node, std::string_view name);
onnx::NodeProto constantNode(const std::string& output, onnx::TensorProto value);

} // namespace bitpress
