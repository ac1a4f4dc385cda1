#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/pt2/graph_json.h"
#include "engine/formats/pt2/guards.h"
#include "engine/formats/pt2/schema.h"

#include <caffe2/serialize/inline_container.h>
#include <nlohmann/json.hpp>
#include <torch/headeronly/version.h>

namespace bitpress {
namespace {

using namespace pt2;
using ZipWriter = caffe2::serialize::PyTorchStreamWriter;

void writeText(ZipWriter& zip, const std::string& name, const std::string& text)
{
    zip.writeRecord(name, text.data(), text.size());
}

/// The smallest stretch of storage that holds `tensor` and every tensor that overlaps it, so that
/// tied weights are written once and the unused rest of a storage is not written at all.
Storage sharedExtent(const Tensor& tensor, const std::vector<const Weight*>& inStorage)
{
    Storage extent = tensor.extent();
    for (size_t before = 0; before != extent.size;) {
        before = extent.size;
        for (const Weight* weight : inStorage) {
            if (weight->tensor.dtype() != tensor.dtype()) {
                continue;
            }
            const Storage other = weight->tensor.extent();
            if (other.data < extent.data + extent.size && extent.data < other.data + other.size) {
                const std::byte* end = std::max(extent.data + extent.size, other.data + other.size);
                extent.data = std::min(extent.data, other.data);
                extent.size = static_cast<size_t>(end - extent.data);
            }
        }
    }
    return extent;
}

/// The name of each stretch of storage that has been written, by folder.
using Payloads =
    std::map<std::string_view, std::map<std::tuple<const std::byte*, size_t, DType>, std::string>>;

void writePayloads(ZipWriter& zip, const Model& model, const std::string& name,
                   const PayloadFolder& folder, Payloads& written, const Job& job)
{
    std::vector<const Weight*> weights;
    std::map<const std::byte*, std::vector<const Weight*>> byStorage;
    for (const Weight& weight : model.weights) {
        if (folderOf(weight.kind).path == folder.path) {
            weights.push_back(&weight);
            byStorage[weight.tensor.storage().data].push_back(&weight);
        }
    }
    Json config = Json::object();
    auto& files = written[folder.path];
    for (const Weight* weight : weights) {
        job.checkStop();
        const Tensor& tensor = weight->tensor;
        const Storage extent = sharedExtent(tensor, byStorage[tensor.storage().data]);
        const auto [file, isNew] =
            files.try_emplace({extent.data, extent.size, tensor.dtype()},
                              std::string(folder.filePrefix) + std::to_string(files.size()));
        if (isNew) {
            zip.writeRecord(std::string(folder.path) + file->second, extent.data, extent.size);
            extent.release();
        }
        TensorInfo info = TensorInfo::of(tensor);
        info.offset = {(tensor.extent().data - extent.data) / sizeOf(tensor.dtype())};
        info.requiresGrad = model.graph.tensors.at(weight->value).requiresGrad;
        config[weight->name] = {{"path_name", file->second},
                                {"is_param", weight->kind == Weight::Kind::Parameter},
                                {"use_pickle", false},
                                {"tensor_meta", writeTensorInfo(info)}};
    }
    writeText(zip, std::string(folder.path) + name + std::string(folder.configSuffix),
              Json{{"config", config}}.dump());
}

Json spec(std::string_view tag, const Json& fields)
{
    return Json::object({{tag, fields}});
}

Json weightSpec(const Weight& weight)
{
    const SpecNames names = entryFor(weightSpecs, weight.kind);
    Json fields{{"arg", {{"name", weight.value}}}, {names.nameField, weight.name}};
    if (names.tag == "buffer") {
        fields["persistent"] = weight.kind == Weight::Kind::Buffer;
    }
    return spec(names.tag, fields);
}

Json outputSpecs(const Model& model)
{
    Json specs = Json::array();
    for (const Argument& output : model.graph.outputs) {
        const Json argument = writeArgument(output);
        if (specs.size() < model.mutations.size()) {
            const Mutation& mutation = model.mutations[specs.size()];
            const SpecNames names = entryFor(mutationSpecs, mutation.kind);
            specs.push_back(
                spec(names.tag, {{"arg", argument.front()}, {names.nameField, mutation.target}}));
        } else {
            specs.push_back(spec("user_output", {{"arg", argument}}));
        }
    }
    return specs;
}

Json callGraph(const Model& model)
{
    const Json root{
        {"inputs", Json::array()},
        {"outputs", Json::array()},
        {"in_spec", writeNesting(model.inputNesting)},
        {"out_spec", writeNesting(model.outputNesting)},
        {"forward_arg_names", model.argumentNames.empty() ? Json() : Json(model.argumentNames)}};
    Json calls = Json::array();
    calls.push_back({{"fqn", ""}, {"signature", root}});
    for (const std::string& path : model.modulePaths) {
        calls.push_back({{"fqn", path}, {"signature", nullptr}});
    }
    return calls;
}

Json graphModule(const Model& model)
{
    // PyTorch expects parameters, buffers and constants, in that order, before the caller's inputs.
    std::vector<Weight> weights(model.weights.begin(), model.weights.end());
    std::ranges::stable_sort(weights, {}, &Weight::kind);
    Graph graph = model.graph;
    graph.inputs.clear();
    Json inputSpecs = Json::array();
    for (const Weight& weight : weights) {
        graph.inputs.push_back(Argument::tensor(weight.value));
        inputSpecs.push_back(weightSpec(weight));
    }
    for (size_t i = 0; i < model.graph.inputs.size(); ++i) {
        const Argument& input = graph.inputs.emplace_back(model.graph.inputs[i]);
        inputSpecs.push_back(input.as<ValueRef>() != nullptr
                                 ? spec("user_input", {{"arg", writeArgument(input)}})
                                 : spec("constant_input", {{"name", model.inputNames.at(i)},
                                                           {"value", writeArgument(input)}}));
    }
    Json tuples = Json::object();
    for (const auto& [name, fields] : model.tupleFields) {
        tuples[name]["field_names"] = fields;
    }
    return {{"graph", writeGraph(graph)},
            {"signature", {{"input_specs", inputSpecs}, {"output_specs", outputSpecs(model)}}},
            {"module_call_graph", callGraph(model)},
            {"metadata", Json::object()},
            {"treespec_namedtuple_fields", tuples}};
}

Json program(const Model& model)
{
    Json ranges = Json::object();
    for (const auto& [symbol, range] : model.sizeRanges) {
        ranges[symbol] = {{"min_val", range.min ? Json(*range.min) : Json()},
                          {"max_val", range.max ? Json(*range.max) : Json()}};
    }
    return {{"graph_module", graphModule(model)},
            {"opset_version", {{"aten", atenOpset}}},
            {"range_constraints", ranges},
            {"schema_version", {{"major", schemaMajor}, {"minor", schemaMinor}}},
            {"verifiers", {"TRAINING"}},
            {"torch_version", libtorchVersion()},
            {"guards_code", writeGuards(model)}};
}

void writeProgram(ZipWriter& zip, const Model& model, const std::string& name, Payloads& written,
                  const Job& job)
{
    // Deflated, since an unrolled loop's graph can outweigh the weights.
    const std::string graph = program(model).dump();
    zip.writeRecord("models/" + name + ".json", graph.data(), graph.size(), true);
    writePayloads(zip, model, name, weightsFolder, written, job);
    writePayloads(zip, model, name, constantsFolder, written, job);
    writeText(zip, "data/sample_inputs/" + name + ".pt", ""); // empty, so nothing is unpickled
}

Json portsOf(const Model& model)
{
    Json ports{{"inputs", model.inputLabels}, {"outputs", model.outputLabels}};
    if (!model.axisLabels.empty()) {
        ports["axes"] = model.axisLabels;
    }
    return ports;
}

/// `sink` cannot refuse bytes: PyTorch's writer would throw from its destructor.
void writeArchive(const Pt2Archive& archive, const std::function<void(const void*, size_t)>& sink,
                  const Job& job)
{
    ZipWriter zip([&](const void* data, size_t size) {
        sink(data, size);
        return size;
    });
    writeText(zip, "archive_format", "pt2");
    writeText(zip, "archive_version", "0");
    Payloads written;
    writeProgram(zip, archive.model, "model", written, job);
    Json ports = portsOf(archive.model);
    if (archive.encoder) {
        writeProgram(zip, *archive.encoder, encoderProgram, written, job);
        ports[encoderProgram] = portsOf(*archive.encoder);
    }
    for (const auto& [name, content] : archive.extraFiles) {
        writeText(zip, "extra/" + name, content);
    }
    if (!archive.model.inputLabels.empty() || !archive.model.axisLabels.empty()) {
        writeText(zip, std::string("extra/") + portsFile, ports.dump());
    }
    zip.setMinVersion(6); // from 6 on, the version goes to .data/version, where Python looks
    zip.writeEndOfFile();
}

} // namespace

void writePt2(const Pt2Archive& archive, const fs::path& path, const Job& job)
{
    OutputFile file(path);
    writeArchive(archive, [&](const void* data, size_t size) { file.write(data, size); }, job);
    file.close();
}

int64_t pt2Size(const Pt2Archive& archive, const Job& job)
{
    size_t total = 0;
    writeArchive(archive, [&](const void*, size_t size) { total += size; }, job);
    return static_cast<int64_t>(total);
}

std::string libtorchVersion()
{
    return TORCH_VERSION;
}

} // namespace bitpress
