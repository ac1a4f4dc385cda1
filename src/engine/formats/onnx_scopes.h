#pragma once

// The modules that exporters name in an ONNX file's nodes and weights.

#include <onnx/onnx_pb.h>

#include <string>
#include <vector>

namespace bitpress {

/// Joins the parts that are not empty, with a "_" for each character that a path cannot hold.
std::string dottedPath(const std::vector<std::string>& parts);

/// "layer1.0.conv1" for the nodes "/layer1.0.conv1/Conv" and "/layer1/layer1.0/conv1/Conv", for
/// TensorFlow's "layer1/0/conv1/Conv2D", and for one with that scope in PyTorch's metadata.
std::string moduleOfNode(const onnx::NodeProto& node);
/// "fc" for "fc.weight".
std::string moduleOfWeight(const std::string& name);
/// The class of each module around a node, by path, where PyTorch has recorded them.
std::map<std::string, std::string> classesAround(const onnx::NodeProto& node);

} // namespace bitpress
