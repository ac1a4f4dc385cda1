#include "engine/runtime/dispatch.h"

#include "engine/core/text.h"
#include "engine/graph/model.h"

#include <ATen/ScalarOps.h>
#include <torch/headeronly/version.h>

#include <algorithm>

namespace bitpress {
namespace {

/// Wraps a scalar as Python does for a tensor argument, so that it does not promote the dtype.
at::Tensor wrappedNumber(const c10::IValue& number)
{
    at::Tensor tensor = c10::scalar_to_tensor(number.toScalar());
    tensor.unsafeGetTensorImpl()->set_wrapped_number(true);
    return tensor;
}

c10::IValue coerced(const c10::IValue& value, const c10::TypePtr& type, int fixedLength = 1)
{
    if (value.isNone()) {
        return value;
    }
    switch (type->kind()) {
    case c10::TypeKind::OptionalType:
        return coerced(value, type->containedType(0), fixedLength);
    case c10::TypeKind::TensorType:
        return value.isScalar() ? wrappedNumber(value) : value;
    case c10::TypeKind::FloatType:
        return value.isScalar() ? value.toScalar().toDouble() : value;
    case c10::TypeKind::IntType:
        return value.isBool() ? value.toScalar().toLong() : value;
    case c10::TypeKind::NumberType:
        return value.isTensor() ? value.toTensor().item() : value;
    case c10::TypeKind::ListType: {
        const c10::TypePtr element = type->containedType(0);
        c10::impl::GenericList list(element);
        const Values items = value.isList() ? value.toListRef().vec() : Values(fixedLength, value);
        for (const c10::IValue& item : items) {
            list.push_back(coerced(item, element));
        }
        return list;
    }
    default:
        return value;
    }
}

/// Whether every string parameter is on an allowlist. An operator could only be given a path or an
/// address as a string, so this keeps graphs from reaching files and the network.
bool takesOnlyHarmlessText(const c10::FunctionSchema& schema)
{
    static const std::set<std::string> harmless{
        "UPLO",     "api_name", "approximate",   "assert_msg", "driver",        "equation",
        "indexing", "mode",     "interpolation", "norm",       "ord",           "p",
        "pad_mode", "padding",  "padding_side",  "reduce",     "rounding_mode", "side"};
    return std::ranges::all_of(schema.arguments(), [](const c10::Argument& parameter) {
        c10::TypePtr type = parameter.type();
        while (type->containedTypeSize() == 1) {
            type = type->containedType(0);
        }
        return type->kind() != c10::TypeKind::StringType || harmless.contains(parameter.name());
    });
}

/// These operators do not validate strides or indices, and no exported model needs them.
bool skipsBoundsChecks(const std::string& name)
{
    return name.starts_with("_reshape_alias") ||
           (name.starts_with("_sparse_") && name.ends_with("_unsafe"));
}

} // namespace

std::optional<c10::OperatorHandle> findOperator(const std::string& target)
{
    const std::vector<std::string> parts = split(target, '.');
    if (parts.size() != 3 || parts[0] != "aten" || skipsBoundsChecks(parts[1])) {
        return std::nullopt;
    }
    const auto handle = c10::Dispatcher::singleton().findSchema(
        {"aten::" + parts[1], parts[2] == "default" ? "" : parts[2]});
    return handle && takesOnlyHarmlessText(handle->schema()) ? handle : std::nullopt;
}

Error cannotRun(const Node& node, const std::string& reason)
{
    return inputError(
        msg("%1 uses the operator %2, which Bitpress cannot run (%3).")
            .with(displayPath(node.modulePath()), node.target, reason),
        msg("Export the model with standard PyTorch operators only, in torch %1 or older.")
            .with(TORCH_VERSION));
}

Kernel dispatchKernel(const c10::OperatorHandle& handle, const Node& node)
{
    const std::vector<c10::Argument>& parameters = handle.schema().arguments();
    std::vector<std::optional<size_t>> positions; // of each parameter among the node's inputs
    for (const c10::Argument& parameter : parameters) {
        const auto input = std::ranges::find(node.inputs, parameter.name(), &NamedArgument::name);
        if (input == node.inputs.end() && !parameter.default_value()) {
            throw std::invalid_argument("the argument '" + parameter.name() + "' is missing");
        }
        positions.emplace_back(
            input == node.inputs.end() ? std::nullopt : std::optional(input - node.inputs.begin()));
    }
    for (const NamedArgument& input : node.inputs) {
        if (std::ranges::find(parameters, input.name, &c10::Argument::name) == parameters.end()) {
            throw std::invalid_argument("the argument '" + input.name + "' is unknown");
        }
    }
    return [handle, positions](const Values& arguments, const Job&) {
        const std::vector<c10::Argument>& schema = handle.schema().arguments();
        Values stack;
        stack.reserve(schema.size());
        for (size_t i = 0; i < schema.size(); ++i) {
            if (positions[i]) {
                stack.push_back(
                    coerced(arguments[*positions[i]], schema[i].type(), schema[i].N().value_or(1)));
            } else {
                stack.push_back(*schema[i].default_value());
            }
        }
        handle.callBoxed(stack);
        return stack;
    };
}

} // namespace bitpress
