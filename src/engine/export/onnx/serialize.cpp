#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/export/onnx/onnx_graph.h"
#include "engine/formats/onnx_file.h"

#include <onnx/checker.h>
#include <onnx/onnx_pb.h>

#include <limits>

namespace bitpress {
namespace {

constexpr int irVersion = 8; // the oldest that has opset 17, so that older runtimes load the file

struct AttributeWriter {
    onnx::AttributeProto& proto;

    void operator()(int64_t value) const
    {
        proto.set_type(onnx::AttributeProto::INT);
        proto.set_i(value);
    }

    void operator()(float value) const
    {
        proto.set_type(onnx::AttributeProto::FLOAT);
        proto.set_f(value);
    }

    void operator()(const std::string& text) const
    {
        proto.set_type(onnx::AttributeProto::STRING);
        proto.set_s(text);
    }

    void operator()(const std::vector<int64_t>& values) const
    {
        proto.set_type(onnx::AttributeProto::INTS);
        proto.mutable_ints()->Add(values.begin(), values.end());
    }
};

void writeOperation(const OnnxGraph::Operation& operation, onnx::NodeProto& proto)
{
    proto.set_op_type(operation.type);
    proto.set_name(operation.name);
    proto.mutable_input()->Add(operation.inputs.begin(), operation.inputs.end());
    proto.mutable_output()->Add(operation.outputs.begin(), operation.outputs.end());
    for (const auto& [name, value] : operation.attributes) {
        onnx::AttributeProto& attribute = *proto.add_attribute();
        attribute.set_name(name);
        std::visit(AttributeWriter{attribute}, value);
    }
}

void writePort(const OnnxGraph::Port& port, onnx::ValueInfoProto& proto)
{
    proto.set_name(port.name);
    onnx::TypeProto::Tensor& type = *proto.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnxTypeOf(port.dtype));
    onnx::TensorShapeProto& shape = *type.mutable_shape();
    for (const auto& axis : port.axes) {
        if (const auto* size = std::get_if<int64_t>(&axis)) {
            shape.add_dim()->set_dim_value(*size);
        } else {
            shape.add_dim()->set_dim_param(std::get<std::string>(axis));
        }
    }
}

onnx::TensorProto withoutData(const std::string& name, const Tensor& tensor)
{
    onnx::TensorProto proto;
    proto.set_name(name);
    proto.set_data_type(onnxTypeOf(tensor.dtype()));
    proto.mutable_dims()->Add(tensor.shape().begin(), tensor.shape().end());
    return proto;
}

onnx::ModelProto withoutInitializers(const OnnxGraph& graph)
{
    onnx::ModelProto model;
    model.set_ir_version(irVersion);
    model.set_producer_name("Bitpress");
    model.set_producer_version(productVersion());
    model.add_opset_import()->set_version(OnnxGraph::opset);

    onnx::GraphProto& proto = *model.mutable_graph();
    proto.set_name("main");
    for (const OnnxGraph::Port& port : graph.inputs) {
        writePort(port, *proto.add_input());
    }
    for (const OnnxGraph::Port& port : graph.outputs) {
        writePort(port, *proto.add_output());
    }
    for (const OnnxGraph::Operation& operation : graph.operations) {
        writeOperation(operation, *proto.add_node());
    }
    return model;
}

/// A field of bytes or a nested message: a one-byte tag, its length, and its content.
size_t fieldSize(size_t content)
{
    return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(content) + content;
}

} // namespace

int64_t onnxSize(const OnnxGraph& graph)
{
    onnx::ModelProto model = withoutInitializers(graph);
    size_t graphSize = model.graph().ByteSizeLong();
    for (const auto& [name, tensor] : graph.initializers) {
        graphSize +=
            fieldSize(withoutData(name, tensor).ByteSizeLong() + fieldSize(tensor.byteSize()));
    }
    model.clear_graph();
    return static_cast<int64_t>(model.ByteSizeLong() + fieldSize(graphSize));
}

void writeOnnx(const OnnxGraph& graph, const fs::path& path, const Job& job)
{
    if (const int64_t size = onnxSize(graph); size > std::numeric_limits<int32_t>::max()) {
        throw workError(msg("The model takes %1, and one ONNX file holds at most 2 GB.")
                            .with(formatBytes(size)),
                        msg("Export as .pt2."));
    }
    onnx::ModelProto model = withoutInitializers(graph);
    for (const auto& [name, tensor] : graph.initializers) {
        job.checkStop();
        onnx::TensorProto& proto = *model.mutable_graph()->add_initializer() =
            withoutData(name, tensor);
        proto.set_raw_data(tensor.contiguous().extent().view());
        tensor.extent().release();
    }
    try {
        onnx::checker::check_model(model);
    } catch (const onnx::checker::ValidationError& error) {
        throw workError(msg("The ONNX checker refuses the model: %1").with(firstLine(error.what())),
                        msg("Export as .pt2, and please report this."), error.what());
    }
    writeFile(path, model.SerializeAsString());
}

} // namespace bitpress
