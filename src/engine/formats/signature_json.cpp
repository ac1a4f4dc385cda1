#include "engine/formats/signature_json.h"

#include "engine/formats/damage.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

Json portJson(const std::string& name, DType dtype, const std::vector<Axis>& axes)
{
    Json json{{"name", name}, {"dtype", nameOf(dtype)}, {"axes", Json::array()}};
    for (const Axis& axis : axes) {
        json["axes"].push_back({{"min", axis.min}, {"max", axis.max}, {"symbol", axis.symbol}});
    }
    return json;
}

OutputForm formOf(const Json& port)
{
    const std::optional<DType> dtype = dtypeNamed(port.at("dtype").get<std::string>());
    if (!dtype) {
        throw std::invalid_argument("a port has an unknown type");
    }
    OutputForm form{*dtype};
    for (const Json& axis : port.at("axes")) {
        form.axes.push_back(
            {wholeNumberOf(axis.at("min")), wholeNumberOf(axis.at("max")), axis.at("symbol")});
        if (form.axes.back().min < 0 || form.axes.back().min > form.axes.back().max) {
            throw std::invalid_argument("an axis has an empty range");
        }
    }
    return form;
}

} // namespace

Json toJson(const Signature& signature)
{
    Json json{{"inputs", Json::array()}, {"outputs", Json::array()}};
    if (signature.takesWholeCalls) {
        json["whole_calls"] = true;
    }
    for (const InputPort& port : signature.inputsAndNoise()) {
        json["inputs"].push_back(portJson(port.name, port.dtype, port.axes));
        json["inputs"].back()["aliases"] = port.aliases;
    }
    for (size_t i = 0; i < signature.outputs.size(); ++i) {
        const auto& [dtype, axes] = signature.outputForms.at(i);
        json["outputs"].push_back(portJson(signature.outputs[i], dtype, axes));
    }
    return json;
}

Signature signatureFromJson(const Json& json, const std::string& where)
try {
    Signature signature{.takesWholeCalls = json.value("whole_calls", false)};
    for (const Json& port : json.at("inputs")) {
        const auto [dtype, axes] = formOf(port);
        signature.inputs.push_back(
            {port.at("name"), port.value("aliases", std::vector<std::string>()), dtype, axes});
    }
    signature.inferBatchAxis();
    for (const Json& port : json.at("outputs")) {
        signature.outputs.push_back(port.at("name"));
        signature.outputForms.push_back(formOf(port));
    }
    return signature;
} catch (const std::logic_error& error) {
    throw damaged(where, Message::verbatim(error.what()));
} catch (const Json::exception& error) {
    throw damaged(where, msg("its description of the model cannot be read"), error.what());
}

fs::path signatureFileOf(const fs::path& file)
{
    return fs::path(file).replace_extension(".signature.json");
}

} // namespace bitpress
