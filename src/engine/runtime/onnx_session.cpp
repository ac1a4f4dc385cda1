#include "engine/runtime/onnx_session.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_references.h"
#include "engine/runtime/compute.h"

#include <nlohmann/json.hpp>
#include <onnxruntime_cxx_api.h>

namespace bitpress {
namespace {

Ort::Env& environment()
{
    // Failures arrive as exceptions, so the log would only repeat them.
    static Ort::Env instance(ORT_LOGGING_LEVEL_FATAL, "bitpress");
    return instance;
}

DType dtypeOf(ONNXTensorElementDataType type)
{
    const std::optional<DType> dtype = dtypeOfOnnx(type);
    if (!dtype) {
        throw inputError(msg("The ONNX model has an input or output that is not numeric."),
                         msg("Use a model that takes and returns tensors of numbers."));
    }
    return *dtype;
}

OutputForm formOf(const Ort::TypeInfo& type)
{
    const auto info = type.GetTensorTypeAndShapeInfo();
    OutputForm form{dtypeOf(info.GetElementType())};
    const std::vector<const char*> symbols = info.GetSymbolicDimensions();
    for (const int64_t size : info.GetShape()) {
        form.axes.push_back(size >= 0 ? Axis::fixedAt(size)
                                      : Axis{.symbol = symbols.at(form.axes.size())});
    }
    return form;
}

std::vector<SizeFormula> guardsOf(const Ort::Session& session)
{
    const auto code = session.GetModelMetadata().LookupCustomMetadataMapAllocated(
        onnxGuardsKey, Ort::AllocatorWithDefaultOptions());
    const std::vector<std::string> names = session.GetInputNames();
    std::vector<SizeFormula> guards;
    for (const std::string& line : code ? split(code.get(), '\n') : std::vector<std::string>()) {
        guards.push_back(SizeFormula::parse(line, [&](const std::vector<std::string>& keys) {
            return names.at(std::stoul(keys.at(1)));
        }));
    }
    return guards;
}

Signature signatureOf(const Ort::Session& session)
{
    Signature signature{.outputs = session.GetOutputNames()};
    for (const std::string& name : session.GetInputNames()) {
        const auto [dtype, axes] = formOf(session.GetInputTypeInfo(signature.inputs.size()));
        signature.inputs.push_back({.name = name, .dtype = dtype, .axes = axes});
    }
    signature.inferBatchAxis();
    try {
        signature.adopt(guardsOf(session));
    } catch (const std::logic_error& error) {
        throw inputError(msg("The ONNX model's metadata \"%1\" is damaged.").with(onnxGuardsKey),
                         msg("Export the bundle again."), error.what());
    }
    for (size_t i = 0; i < signature.outputs.size(); ++i) {
        signature.outputForms.push_back(formOf(session.GetOutputTypeInfo(i)));
    }
    return signature;
}

Tensor adopt(Ort::Value value)
{
    const auto owner = std::make_shared<Ort::Value>(std::move(value));
    const auto info = owner->GetTensorTypeAndShapeInfo();
    const Storage storage{owner, static_cast<std::byte*>(owner->GetTensorMutableRawData()),
                          owner->GetTensorSizeInBytes()};
    return {dtypeOf(info.GetElementType()), info.GetShape(), contiguousStrides(info.GetShape()), 0,
            storage};
}

} // namespace

struct OnnxSession::Session : Ort::Session {
    using Ort::Session::Session;
};

OnnxSession::OnnxSession(const fs::path& file, const fs::path& profileFolder)
{
    requireOnnxDataContained(file);
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(threadCount());
    // An idle session's threads would otherwise spin, and slow whatever is timed next to it.
    options.AddConfigEntry("session.force_spinning_stop", "1");
    if (!profileFolder.empty()) {
        options.EnableProfiling((profileFolder / "profile").c_str());
    }
    try {
        m_session = std::make_unique<Session>(environment(), file.c_str(), options);
    } catch (const Ort::Exception& error) {
        throw workError(
            msg("ONNX Runtime cannot load %1: %2").with(file.filename(), firstLine(error.what())),
            msg("Export the model again, as .pt2 if this happens again."), error.what());
    }
    m_signature = signatureOf(*m_session);
}

OnnxSession::~OnnxSession() = default;

std::vector<Tensor> OnnxSession::run(const std::vector<Tensor>& inputs, const Job& job)
{
    const Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
    std::vector<Tensor> contiguous;
    std::vector<Ort::Value> values;
    std::vector<const char*> inputNames;
    const std::vector<InputPort> ports = m_signature.inputsAndNoise();
    for (const InputPort& port : ports) {
        const Tensor& input = contiguous.emplace_back(inputs.at(values.size()).contiguous());
        values.push_back(Ort::Value::CreateTensor(
            memory, input.extent().data, input.byteSize(), input.shape().data(), input.rank(),
            static_cast<ONNXTensorElementDataType>(onnxTypeOf(input.dtype()))));
        inputNames.push_back(port.name.c_str());
    }
    std::vector<const char*> outputNames;
    outputNames.reserve(m_signature.outputs.size());
    for (const std::string& name : m_signature.outputs) {
        outputNames.push_back(name.c_str());
    }

    Ort::RunOptions options;
    const std::stop_callback terminate(job.stop, [&] { options.SetTerminate(); });
    std::vector<Tensor> outputs;
    try {
        for (Ort::Value& output :
             m_session->Run(options, inputNames.data(), values.data(), values.size(),
                            outputNames.data(), outputNames.size())) {
            outputs.push_back(adopt(std::move(output)));
        }
    } catch (const Ort::Exception& error) {
        job.checkStop();
        throw workError(msg("ONNX Runtime failed: %1").with(firstLine(error.what())),
                        msg("Check that the samples have the shapes and values that the model "
                            "was exported for."),
                        error.what());
    }
    return outputs;
}

std::vector<ProfiledOperation> OnnxSession::profile()
{
    const Ort::AllocatorWithDefaultOptions allocator;
    std::vector<ProfiledOperation> operations;
    const fs::path file = m_session->EndProfilingAllocated(allocator).get();
    const Json events = Json::parse(fs::exists(file) ? readFile(file) : "", nullptr, false);
    if (!events.is_array()) {
        requireRoomIn(file.parent_path());
        throw std::runtime_error("ONNX Runtime wrote no profile");
    }
    for (const Json& event : events) {
        if (event.value("cat", "") == "Node" && event.at("args").contains("op_name")) {
            operations.push_back({event.at("name"), event["args"]["op_name"], event.at("dur")});
        }
    }
    return operations;
}

std::string OnnxSession::runtimeName() const
{
    return "ONNX Runtime " + Ort::GetVersionString();
}

} // namespace bitpress
