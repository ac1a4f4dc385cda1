#include "engine/importers/onnx/call.h"

#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_nodes.h"
#include "engine/importers/onnx/inference.h"

#include <onnx/defs/attr_proto_util.h>

#include <algorithm>

namespace bitpress::importing {
namespace {

constexpr int64_t mostNumbers = 64;
constexpr int64_t opsetOfSteps = 20;

Shape fixedNumbers(const Numbers& numbers)
{
    Shape values;
    for (const Number& number : numbers) {
        values.push_back(fixedOf(number.size));
    }
    return values;
}

/// Fixed numbers become a constant.
Ref withNumbers(Ref form, const Numbers& numbers)
{
    if (std::ranges::all_of(numbers,
                            [](auto& number) { return number.size.fixed().has_value(); })) {
        const Shape shape = form->rank() == 0 ? Shape() : Shape{std::ssize(numbers)};
        return constantOf(Tensor::of(fixedNumbers(numbers), shape).as(form->dtype()));
    }
    require(sizeOf(form->dtype()) >= sizeOf(DType::Int32));
    form->numbers = numbers;
    form->isFromData = std::ranges::any_of(numbers, &Size::dependsOnData, &Number::size);
    return form;
}

} // namespace

std::optional<Numbers> numbersOf(const Value& value)
{
    const DType dtype = value.dtype();
    if (!value.constant || value.constant->rank() > 1 || value.constant->count() > mostNumbers ||
        (dtype != DType::Int64 && dtype != DType::Int32 && dtype != DType::Bool)) {
        return value.numbers;
    }
    const Tensor integers = value.constant->as(DType::Int64);
    return Numbers(integers.values<int64_t>().begin(), integers.values<int64_t>().end());
}

Ref integersOf(const Numbers& numbers)
{
    return withNumbers(
        std::make_shared<Value>(Value{onnx::TensorProto::INT64, Sizes{std::ssize(numbers)}}),
        numbers);
}

Ref scalarLike(const Ref& like, double number)
{
    const Ref scalar = constantOf(Tensor::of<double>({number}, {}).as(like->dtype()));
    scalar->type = like->type;
    return scalar;
}

Ref Call::operator[](size_t input) const
{
    require(optional(input) != nullptr);
    return m_inputs[input];
}

Numbers Call::numbers(size_t input) const
{
    const std::optional<Numbers> known = numbersOf(*(*this)[input]);
    if (!known) {
        throw NoForm();
    }
    return *known;
}

std::vector<double> Call::reals(size_t input) const
{
    const std::optional<Tensor>& constant = (*this)[input]->constant;
    if (!constant || constant->count() > mostNumbers) {
        throw NoForm();
    }
    const Tensor values = constant->as(DType::Float64);
    return {values.values<double>().begin(), values.values<double>().end()};
}

Argument Call::literal(size_t input, Argument fallback) const
{
    const Ref value = optional(input);
    if (!value) {
        return fallback;
    }
    require(productOf(value->shape()) == 1);
    if (value->numbers) {
        return value->numbers->at(0).argument;
    }
    if (!value->constant) {
        throw NoForm();
    }
    if (isFloating(value->dtype())) {
        return {reals(input)[0]};
    }
    const int64_t number = value->constant->as(DType::Int64).values<int64_t>()[0];
    return value->dtype() == DType::Bool ? Argument{number != 0} : Argument{number};
}

bool Call::has(const char* attribute) const
{
    return findAttribute(m_node, attribute) != nullptr;
}

int64_t Call::integer(const char* attribute, int64_t fallback) const
{
    return has(attribute) ? findAttribute(m_node, attribute)->i() : fallback;
}

double Call::real(const char* attribute, double fallback) const
{
    return has(attribute) ? findAttribute(m_node, attribute)->f() : fallback;
}

std::string Call::text(const char* attribute, const std::string& fallback) const
{
    return has(attribute) ? findAttribute(m_node, attribute)->s() : fallback;
}

Shape Call::integers(const char* attribute, Shape fallback) const
{
    const onnx::AttributeProto* found = findAttribute(m_node, attribute);
    return found != nullptr ? Shape(found->ints().begin(), found->ints().end())
                            : std::move(fallback);
}

Shape Call::integers(const char* attribute, size_t input, Shape fallback) const
{
    return optional(input) ? fixedNumbers(numbers(input))
                           : integers(attribute, std::move(fallback));
}

Numbers Call::numbers(const char* attribute, size_t input) const
{
    const Shape listed = integers(attribute);
    return optional(input) ? numbers(input) : Numbers(listed.begin(), listed.end());
}

Ref Call::emit(const std::string& target, const Operands& operands, std::optional<Sizes> sizes)
{
    return m_builder.add(target, operands, formLike(result(), sizes ? *sizes : result()->shape()));
}

Ref Call::apply(const std::string& target, const Operands& operands)
{
    const Ref& first = operands.at(0).values.at(0);
    return m_builder.add(target, operands, formLike(first, first->shape()));
}

Ref Call::onnx(const std::string& type, const Refs& inputs, const Attributes& attributes)
{
    onnx::NodeProto step;
    step.set_op_type(type);
    step.add_output("result");
    Scope reads;
    for (const Ref& input : inputs) {
        step.add_input(input ? "input" + std::to_string(step.input_size()) : "");
        if (input) {
            reads[*step.input().rbegin()] = input;
        }
    }
    for (const auto& [name, value] : attributes) {
        *step.add_attribute() =
            std::visit([&](const auto& given) { return onnx::MakeAttribute(name, given); }, value);
    }
    Call call(m_builder, step, opsetOfSteps, inputs,
              inferResults(step, reads, {{"", opsetOfSteps}}, m_builder));
    return convert(call).at(0);
}

Ref Call::as(const std::string& type, size_t count)
{
    onnx::NodeProto other = m_node;
    other.clear_domain();
    other.set_op_type(type);
    Refs inputs = m_inputs;
    inputs.resize(std::min(count, inputs.size()));
    Call call(m_builder, other, m_opset, inputs, m_results);
    return convert(call).at(0);
}

Ref Call::give(const Numbers& numbers) const
{
    const bool isScalar = result()->rank() == 0;
    require(result()->rank() <= 1 && (!isScalar || numbers.size() == 1) &&
            std::ssize(numbers) <= mostNumbers);
    return withNumbers(formLike(result(), isScalar ? Sizes() : Sizes{std::ssize(numbers)}),
                       numbers);
}

Refs convert(Call& call)
{
    static const Converters ofSizes = arithmeticOfSizes();
    static const Converters ofTensors = [] {
        Converters all;
        for (const auto family : {elementwise, fusedOperators, indexing, layers, recurrent,
                                  reductions, reshaping, windows}) {
            all.merge(family());
        }
        return all;
    }();
    const onnx::NodeProto& node = call.node();
    require(isStandardDomain(node.domain()) || node.domain() == onnxRuntimeDomain);
    require(std::ranges::all_of(call.inputs(),
                                [](const Ref& input) { return !input || input->isPlain(); }));
    const std::string key = (isStandardDomain(node.domain()) ? "" : "runtime.") + node.op_type();
    if (const auto found = ofSizes.find(key); found != ofSizes.end()) {
        try {
            return found->second(call);
        } catch (const std::logic_error&) { // NOLINT(bugprone-empty-catch): then they are tensors
        }
    }
    Refs results = ofTensors.at(key)(call);
    for (int output = static_cast<int>(results.size()); output < node.output_size(); ++output) {
        require(!call.gives(output));
    }
    return results;
}

} // namespace bitpress::importing
