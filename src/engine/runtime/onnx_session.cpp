#include "engine/runtime/onnx_session.h"

#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/text.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_references.h"
#include "engine/runtime/compute.h"
#include "engine/runtime/onnx_values.h"
#include "engine/runtime/repeatable_noise.h"
#include "engine/runtime/state.h"

#include <nlohmann/json.hpp>
#include <sstream>

namespace bitpress {
namespace {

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

bool takesNumbers(const Ort::TypeInfo& type)
{
    if (type.GetONNXType() == ONNX_TYPE_OPTIONAL) {
        return takesNumbers(type.GetOptionalTypeInfo().GetOptionalElementType());
    }
    return type.GetONNXType() == ONNX_TYPE_TENSOR &&
           type.GetTensorTypeAndShapeInfo().GetElementType() !=
               ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING;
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
        const Ort::TypeInfo type = session.GetInputTypeInfo(signature.inputs.size());
        if (!takesNumbers(type)) {
            throw inputError(
                msg("The input \"%1\" takes texts, a sequence or a map, not a tensor of numbers.")
                    .with(name),
                msg("Export the model without the steps that turn that input into numbers."));
        }
        const auto [dtype, axes] = formOf(type);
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
    for (const std::string& line : metadataLines(session, onnxKeys::countedAxes)) {
        size_t output = 0;
        size_t axis = 0;
        std::string symbol;
        if (std::istringstream(line) >> output >> axis >> symbol &&
            output < signature.outputForms.size() &&
            axis < signature.outputForms[output].axes.size()) {
            signature.outputForms[output].axes[axis] = {.symbol = symbol, .dependsOnData = true};
        }
    }
    return signature;
}

Ort::SessionOptions optionsFor(OnnxSession::Optimization optimization)
{
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(threadCount());
    // An idle session's threads would otherwise spin, and slow whatever is timed next to it.
    options.AddConfigEntry("session.force_spinning_stop", "1");
    if (optimization != OnnxSession::Optimization::Full) {
        options.AddConfigEntry("session.disable_prepacking", "1");
    }
    if (optimization == OnnxSession::Optimization::Least) {
        options.SetGraphOptimizationLevel(ORT_ENABLE_BASIC); // some float16 files need that much
    }
    return options;
}

Ort::Session load(const fs::path& file, Ort::SessionOptions& options)
{
    containedDataOf(file);
    const std::optional<onnx::ModelProto> twin = withRepeatableNoise(file);
    if (!twin) {
        return {onnxEnvironment(), file.c_str(), options};
    }
    options.AddConfigEntry("session.model_external_initializers_file_folder_path",
                           fs::absolute(file).parent_path().c_str());
    return sessionOf(*twin, options);
}

} // namespace

struct OnnxSession::Session : Ort::Session {
    explicit Session(Ort::Session loaded)
        : Ort::Session(std::move(loaded)), carried(carriedInputsOf(*this))
    {
    }

    CarriedInputs carried;
};

OnnxSession::OnnxSession(const fs::path& file, const fs::path& profileFolder,
                         Optimization optimization)
{
    Ort::SessionOptions options = optionsFor(optimization);
    if (!profileFolder.empty()) {
        options.EnableProfiling((profileFolder / file.stem()).c_str());
    }
    try {
        m_session = std::make_unique<Session>(load(file, options));
    } catch (const Ort::Exception& error) {
        throw workError(
            msg("ONNX Runtime cannot load %1: %2").with(file.filename(), firstLine(error.what())),
            msg("Export the model again, as .pt2 if this happens again."), error.what());
    }
    m_signature = signatureOf(*m_session);
}

OnnxSession::~OnnxSession() = default;

void OnnxSession::requireLoadable(const fs::path& file)
{
    Ort::SessionOptions options = optionsFor(Optimization::Least);
    try {
        signatureOf(load(file, options));
    } catch (const Ort::Exception& error) {
        throw inputError(
            msg("ONNX Runtime cannot load %1: %2").with(file.filename(), firstLine(error.what())),
            msg("Export the model again, with standard operators and an opset that ONNX Runtime "
                "%1 knows.")
                .with(Ort::GetVersionString()),
            error.what());
    }
}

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
    try {
        return runOnnx(*m_session, m_session->carried, names, inputs, wanted, job);
    } catch (const Ort::Exception& error) {
        job.checkStop();
        throw workError(msg("ONNX Runtime failed: %1").with(firstLine(error.what())),
                        msg("Check that the samples have the shapes and values that the model "
                            "was exported for."),
                        error.what());
    }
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
