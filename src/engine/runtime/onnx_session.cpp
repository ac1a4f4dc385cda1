#include "engine/runtime/onnx_session.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_references.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/state.h"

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
        const std::string symbol = symbols.at(form.axes.size());
        form.axes.push_back(
            size >= 0 ? Axis::fixedAt(size)
                      : Axis{.symbol = symbol, .dependsOnData = symbol.ends_with(countSuffix)});
    }
    return form;
}

/// Empty if the key is absent.
std::vector<std::string> metadataLines(const Ort::Session& session, const char* key)
{
    const auto text = session.GetModelMetadata().LookupCustomMetadataMapAllocated(
        key, Ort::AllocatorWithDefaultOptions());
    return text ? split(text.get(), '\n') : std::vector<std::string>();
}

std::vector<SizeFormula> guardsOf(const Ort::Session& session)
{
    const std::vector<std::string> names = session.GetInputNames();
    std::vector<SizeFormula> guards;
    for (const std::string& line : metadataLines(session, onnxKeys::guards)) {
        guards.push_back(SizeFormula::parse(line, [&](const std::vector<std::string>& keys) {
            return names.at(std::stoul(keys.at(1)));
        }));
    }
    return guards;
}

Signature signatureOf(const Ort::Session& session)
{
    Signature signature{.outputs = session.GetOutputNames(),
                        .takesWholeCalls = !metadataLines(session, onnxKeys::wholeCalls).empty()};
    const std::vector<std::string> optional = session.GetOverridableInitializerNames();
    for (const std::string& input : metadataLines(session, onnxKeys::updatedInputs)) {
        std::erase(signature.outputs, nextValueOf(input)); // these come last
        if (std::ranges::count(optional, input) > 0) {
            signature.state.push_back(input);
        }
    }
    for (const std::string& name : session.GetInputNames()) {
        const auto [dtype, axes] = formOf(session.GetInputTypeInfo(signature.inputs.size()));
        signature.inputs.push_back({.name = name, .dtype = dtype, .axes = axes});
    }
    if (signature.inputs.empty()) {
        throw inputError(msg("The model takes no tensor."),
                         msg("Export it with its inputs as tensors."));
    }
    signature.inferBatchAxis();
    try {
        signature.adopt(guardsOf(session));
    } catch (const std::logic_error& error) {
        throw inputError(msg("The ONNX model's metadata \"%1\" is damaged.").with(onnxKeys::guards),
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
        options.EnableProfiling((profileFolder / file.stem()).c_str());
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
    std::vector<std::string> names;
    for (const InputPort& port : m_signature.inputsAndNoise()) {
        names.push_back(port.name);
    }
    std::vector<std::vector<Tensor>> calls = callsIn(inputs, names.size());
    names.insert(names.end(), m_signature.state.begin(), m_signature.state.end());
    std::vector<std::string> nextStates;
    std::ranges::transform(m_signature.state, std::back_inserter(nextStates), nextValueOf);
    for (size_t i = 0; i + 1 < calls.size() && !nextStates.empty(); ++i) {
        std::ranges::copy(call(names, calls[i], nextStates, job), std::back_inserter(calls[i + 1]));
    }
    return call(names, calls.back(), m_signature.outputs, job);
}

std::vector<Tensor> OnnxSession::call(const std::vector<std::string>& names,
                                      const std::vector<Tensor>& inputs,
                                      const std::vector<std::string>& wanted, const Job& job)
{
    const Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
    std::vector<Tensor> contiguous;
    std::vector<Ort::Value> values;
    std::vector<const char*> inputNames;
    for (const Tensor& given : inputs) {
        const Tensor& input = contiguous.emplace_back(given.contiguous());
        inputNames.push_back(names.at(values.size()).c_str());
        values.push_back(Ort::Value::CreateTensor(
            memory, input.extent().data, input.byteSize(), input.shape().data(), input.rank(),
            static_cast<ONNXTensorElementDataType>(onnxTypeOf(input.dtype()))));
    }
    std::vector<const char*> outputNames;
    std::ranges::transform(wanted, std::back_inserter(outputNames), &std::string::c_str);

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

std::string OnnxSession::oldestRuntime() const
{
    const std::vector<std::string> version = metadataLines(*m_session, onnxKeys::oldestRuntime);
    return version.empty() ? "" : "ONNX Runtime " + version[0];
}

std::string OnnxSession::runtimeName() const
{
    return "ONNX Runtime " + Ort::GetVersionString();
}

} // namespace bitpress
