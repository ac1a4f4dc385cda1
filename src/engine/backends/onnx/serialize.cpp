#include "engine/backends/onnx/onnx_graph.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_nodes.h"

#include <onnx/checker.h>
#include <onnx/onnx_pb.h>

#include <algorithm>
#include <array>

namespace bitpress {
namespace {

// Small constants stay inline for shape inference. Large ones are page-aligned for memory mapping.
constexpr int64_t smallestExternalTensor = 1024;
constexpr int64_t externalAlignment = 65536;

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

    void operator()(const std::vector<std::string>& texts) const
    {
        proto.set_type(onnx::AttributeProto::STRINGS);
        proto.mutable_strings()->Add(texts.begin(), texts.end());
    }
};

void writeBody(const OnnxGraph::Body& body, const std::string& name, onnx::GraphProto& proto);

void writeOperation(const OnnxGraph::Operation& operation, onnx::NodeProto& proto)
{
    if (!operation.verbatim.empty() && proto.ParseFromString(operation.verbatim)) {
        return;
    }
    proto.set_op_type(operation.type);
    proto.set_name(operation.name);
    if (operation.ofRuntime) {
        proto.set_domain(onnxRuntimeDomain);
    }
    proto.mutable_input()->Add(operation.inputs.begin(), operation.inputs.end());
    proto.mutable_output()->Add(operation.outputs.begin(), operation.outputs.end());
    for (const auto& [name, value] : operation.attributes) {
        onnx::AttributeProto& attribute = *proto.add_attribute();
        attribute.set_name(name);
        std::visit(AttributeWriter{attribute}, value);
    }
    for (const auto& [name, body] : operation.bodies) {
        onnx::AttributeProto& attribute = *proto.add_attribute();
        attribute.set_name(name);
        attribute.set_type(onnx::AttributeProto::GRAPH);
        writeBody(*body, operation.name + "/" + name, *attribute.mutable_g());
    }
}

void writePort(const OnnxGraph::Port& port, onnx::ValueInfoProto& proto)
{
    proto.set_name(port.name);
    onnx::TypeProto::Tensor& type = *proto.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnxTypeOf(port.dtype));
    onnx::TensorShapeProto& shape = *type.mutable_shape();
    for (const auto& axis : port.axes) {
        onnx::TensorShapeProto::Dimension& dimension = *shape.add_dim();
        if (const auto* size = std::get_if<int64_t>(&axis)) {
            dimension.set_dim_value(*size);
        } else if (!std::get<std::string>(axis).empty()) {
            dimension.set_dim_param(std::get<std::string>(axis));
        }
    }
}

void writeBody(const OnnxGraph::Body& body, const std::string& name, onnx::GraphProto& proto)
{
    proto.set_name(name);
    for (const OnnxGraph::Port& port : body.inputs) {
        writePort(port, *proto.add_input());
    }
    for (const OnnxGraph::Port& port : body.outputs) {
        writePort(port, *proto.add_output());
    }
    for (const OnnxGraph::Operation& operation : body.operations) {
        writeOperation(operation, *proto.add_node());
    }
}

void visitAll(const std::vector<OnnxGraph::Operation>& operations,
              const std::function<void(const OnnxGraph::Operation&)>& visit)
{
    for (const OnnxGraph::Operation& operation : operations) {
        visit(operation);
        for (const auto& [name, body] : operation.bodies) {
            visitAll(body->operations, visit);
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

using PortMessages = google::protobuf::RepeatedPtrField<onnx::ValueInfoProto>;

void declareAsSource(const PortMessages& source, PortMessages& ports)
{
    for (onnx::ValueInfoProto& port : ports) {
        const auto declared = std::ranges::find(source, port.name(), &onnx::ValueInfoProto::name);
        if (declared != source.end() && declared->has_type()) {
            port = *declared;
        }
    }
}

onnx::ModelProto withoutInitializers(const OnnxGraph& graph)
{
    onnx::ModelProto model;
    if (graph.header && model.ParseFromString(*graph.header)) {
        auto& opsets = *model.mutable_opset_import();
        opsets.erase(
            std::remove_if(opsets.begin(), opsets.end(),
                           [](const auto& opset) { return isStandardDomain(opset.domain()); }),
            opsets.end());
    }
    const onnx::GraphProto declared = std::exchange(*model.mutable_graph(), {});
    // The oldest valid version for each opset, for older runtimes.
    static const std::map<int64_t, int64_t> irVersions{{0, 7},   {15, 8},  {19, 9}, {21, 10},
                                                       {23, 11}, {24, 12}, {25, 13}};
    model.set_ir_version(std::prev(irVersions.upper_bound(graph.opset))->second);
    model.set_producer_name("Bitpress");
    model.set_producer_version(productVersion());
    for (const auto& [key, lines] : graph.metadata) {
        onnx::StringStringEntryProto& entry = *model.add_metadata_props();
        entry.set_key(key);
        entry.set_value(join(lines, "\n"));
    }
    model.add_opset_import()->set_version(graph.opset);
    bool usesRuntime = false;
    graph.forEachOperation([&](const auto& operation) { usesRuntime |= operation.ofRuntime; });
    if (usesRuntime && opsetOf(model, onnxRuntimeDomain) == 0) {
        onnx::OperatorSetIdProto& own = *model.add_opset_import();
        own.set_domain(onnxRuntimeDomain);
        own.set_version(1);
    }
    writeBody({graph.inputs, graph.outputs, graph.operations}, "main", *model.mutable_graph());
    declareAsSource(declared.input(), *model.mutable_graph()->mutable_input());
    declareAsSource(declared.output(), *model.mutable_graph()->mutable_output());
    return model;
}

/// The protobuf tag and length that precede a bytes field or a nested message.
std::string fieldHead(int number, size_t content)
{
    constexpr int lengthDelimited = 2;
    std::array<uint8_t, 11> bytes{static_cast<uint8_t>((number << 3) | lengthDelimited)};
    return {bytes.data(),
            google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(content, &bytes[1])};
}

void writeBytes(const Tensor& tensor, OutputFile& file)
{
    tensor.contiguous().extent().forEachChunk(
        [&](std::string_view chunk) { file.write(chunk.data(), chunk.size()); });
    tensor.extent().release();
}

/// Lays out the file as serialized protobuf fragments, each followed by a tensor's raw bytes, so
/// that weights are streamed. Protobuf's own serializer would hold them all in memory, twice.
class ModelLayout {
public:
    explicit ModelLayout(const OnnxGraph& graph)
    {
        onnx::ModelProto model = withoutInitializers(graph);
        m_pieces.push_back({model.graph().SerializeAsString()});
        model.clear_graph();
        m_head = model.SerializeAsString();
    }

    void add(const onnx::TensorProto& proto, const std::optional<Tensor>& data)
    {
        const size_t bytes = data ? data->byteSize() : 0;
        const std::string text =
            proto.SerializeAsString() +
            (data ? fieldHead(onnx::TensorProto::kRawDataFieldNumber, bytes) : "");
        m_pieces.push_back(
            {fieldHead(onnx::GraphProto::kInitializerFieldNumber, text.size() + bytes) + text,
             data.value_or(Tensor())});
    }

    int64_t size() const { return static_cast<int64_t>(head().size() + graphSize()); }

    void write(const fs::path& path, const Job& job) const
    {
        OutputFile file(path);
        const std::string start = head();
        file.write(start.data(), start.size());
        for (const auto& [text, data] : m_pieces) {
            job.checkStop();
            file.write(text.data(), text.size());
            writeBytes(data, file);
        }
        file.close();
    }

private:
    struct Piece {
        std::string text;
        Tensor data;
    };

    size_t graphSize() const
    {
        size_t size = 0;
        for (const auto& [text, data] : m_pieces) {
            size += text.size() + data.byteSize();
        }
        return size;
    }

    std::string head() const
    {
        return m_head + fieldHead(onnx::ModelProto::kGraphFieldNumber, graphSize());
    }

    std::string m_head;
    std::vector<Piece> m_pieces;
};

/// The initializers count as inputs here, so that the checker needs no copy of their data.
void check(const OnnxGraph& graph)
{
    onnx::ModelProto model = withoutInitializers(graph);
    for (const auto& [name, tensor] : graph.initializers) {
        if (std::ranges::count(graph.inputs, name, &OnnxGraph::Port::name) > 0) {
            continue;
        }
        writePort({.name = name,
                   .dtype = tensor.dtype(),
                   .axes = {tensor.shape().begin(), tensor.shape().end()}},
                  *model.mutable_graph()->add_input());
    }
    for (PortMessages* ports :
         {model.mutable_graph()->mutable_input(), model.mutable_graph()->mutable_output()}) {
        for (onnx::ValueInfoProto& port : *ports) { // runtimes accept a source's unknown rank
            if (port.type().has_tensor_type()) {
                port.mutable_type()->mutable_tensor_type()->mutable_shape();
            }
        }
    }
    try {
        onnx::checker::check_model(model);
    } catch (const onnx::checker::ValidationError& error) {
        throw workError(msg("The ONNX checker refuses the model: %1").with(firstLine(error.what())),
                        msg("Export as .pt2, and please report this."), error.what());
    }
}

class ExternalData {
public:
    explicit ExternalData(const fs::path& path) : m_name(path.filename().string()), m_file(path) {}

    void append(const Tensor& tensor, onnx::TensorProto& proto)
    {
        const auto [offset, isNew] = m_offsets.try_emplace(tensor.identity());
        if (isNew) {
            const int64_t alignment =
                tensor.byteSize() > 16 * externalAlignment ? externalAlignment : 64;
            const std::string padding((alignment - (m_size % alignment)) % alignment, '\0');
            m_file.write(padding.data(), padding.size());
            offset->second = m_size + std::ssize(padding);
            writeBytes(tensor, m_file);
            m_size = offset->second + tensor.byteSize();
        }
        proto.set_data_location(onnx::TensorProto::EXTERNAL);
        for (const auto& [key, value] :
             {std::pair("location", m_name), std::pair("offset", std::to_string(offset->second)),
              std::pair("length", std::to_string(tensor.byteSize()))}) {
            onnx::StringStringEntryProto& entry = *proto.add_external_data();
            entry.set_key(key);
            entry.set_value(value);
        }
    }

    void close() { m_file.close(); }

private:
    std::string m_name;
    OutputFile m_file;
    int64_t m_size = 0;
    std::map<Tensor::Identity, int64_t> m_offsets;
};

/// The bytes of the large weights that an earlier graph has too.
int64_t sharedBytes(const OnnxGraphs& graphs)
{
    std::set<Tensor::Identity> seen;
    int64_t bytes = 0;
    for (const OnnxGraph& graph : graphs) {
        for (const auto& [name, tensor] : graph.initializers) {
            const bool isShared =
                !seen.insert(tensor.identity()).second && &graph != &graphs.front();
            bytes +=
                isShared && tensor.byteSize() >= smallestExternalTensor ? tensor.byteSize() : 0;
        }
    }
    return bytes;
}

} // namespace

void OnnxGraph::forEachOperation(const std::function<void(const Operation&)>& visit) const
{
    visitAll(operations, visit);
}

int64_t onnxSize(const OnnxGraphs& graphs)
{
    int64_t size = -sharedBytes(graphs);
    for (const OnnxGraph& graph : graphs) {
        ModelLayout layout(graph);
        for (const auto& [name, tensor] : graph.initializers) {
            layout.add(withoutData(name, tensor), tensor);
        }
        size += layout.size();
    }
    return size;
}

void writeOnnx(const OnnxGraphs& graphs, const fs::path& path, const Job& job, int64_t inlineLimit)
{
    std::ranges::for_each(graphs, check);
    std::optional<ExternalData> external;
    if (sharedBytes(graphs) > 0 || onnxSize(graphs) > inlineLimit) {
        external.emplace(externalDataOf(path));
    }
    for (const OnnxGraph& graph : graphs) {
        ModelLayout layout(graph);
        for (const auto& [name, tensor] : graph.initializers) {
            job.checkStop();
            onnx::TensorProto proto = withoutData(name, tensor);
            if (external && tensor.byteSize() >= smallestExternalTensor) {
                external->append(tensor, proto);
                layout.add(proto, std::nullopt);
            } else {
                layout.add(proto, tensor);
            }
        }
        layout.write(&graph == &graphs.front() ? path : path.parent_path() / onnxEncoderFile, job);
    }
    if (external) {
        external->close();
    }
}

} // namespace bitpress
