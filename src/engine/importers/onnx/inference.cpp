#include "engine/importers/onnx/inference.h"

#include "engine/core/limits.h"
#include "engine/formats/onnx_nodes.h"

#include <onnx/shape_inference/implementation.h>

#include <algorithm>
#include <ranges>

namespace bitpress::importing {
namespace {

/// Inference reads only such constants as shapes, axes and scales.
constexpr int64_t mostElementsToShow = 64;

void writeSize(const Size& size, onnx::TensorShapeProto& shape)
{
    if (size.fixed()) {
        shape.add_dim()->set_dim_value(fixedOf(size));
    } else {
        shape.add_dim()->set_dim_param(size.expression());
    }
}

/// A guess for a typical input: the longest of the inputs' axes in the same place from the end.
int64_t hintFor(int64_t fromEnd, const Scope& reads)
{
    int64_t hint = 1;
    for (const Ref& value : std::views::values(reads)) {
        if (value->sizes && !value->constant && value->rank() >= fromEnd) {
            hint = std::max(hint, value->size(-fromEnd).hint());
        }
    }
    return hint;
}

/// The sizes that the values hold or have, by expression.
std::map<std::string, Size> sizesIn(const Scope& reads)
{
    std::map<std::string, Size> known;
    for (const Ref& value : std::views::values(reads)) {
        Sizes sizes = value->sizes.value_or(Sizes());
        std::ranges::transform(value->numbers.value_or(Numbers()), std::back_inserter(sizes),
                               &Number::size);
        for (const Size& size : sizes) {
            if (!size.fixed()) {
                known.emplace(size.expression(), size);
            }
        }
    }
    return known;
}

std::vector<onnx::TypeProto> inferTypes(onnx::NodeProto node, const Scope& reads,
                                        const Opsets& opsets)
{
    using namespace onnx::shape_inference;
    const std::string domain = isStandardDomain(node.domain()) ? "" : node.domain();
    const onnx::OpSchema* schema =
        opsets.contains(domain)
            ? onnx::OpSchemaRegistry::Schema(node.op_type(), opsets.at(domain), domain)
            : nullptr;
    if (schema == nullptr || !schema->has_type_and_shape_inference_function()) {
        return {};
    }
    std::map<std::string, onnx::TypeProto> types;
    std::map<std::string, onnx::TensorProto> constants;
    std::unordered_map<std::string, onnx::TypeProto*> typeByName;
    std::unordered_map<std::string, const onnx::TensorProto*> constantByName;
    onnx::shape_inference::DataValueMap numbersByName;
    for (const auto& [name, value] : reads) {
        typeByName[name] = &(types[name] = typeOf(*value));
        if (value->constant && value->constant->count() <= mostElementsToShow) {
            constantByName[name] = &(constants[name] = toProto(*value->constant));
        }
        for (const Number& number : value->numbers.value_or(Numbers())) {
            writeSize(number.size, numbersByName[name]);
        }
    }
    try {
        node.set_domain(domain);
        schema->Verify(node);
        const ModelLocalFunctionsMap noFunctions;
        GraphInferenceContext around(typeByName, opsets, nullptr, noFunctions);
        InferenceContextImpl context(node, typeByName, constantByName, {},
                                     onnx::ShapeInferenceOptions(), &numbersByName, &around);
        schema->GetTypeAndShapeInferenceFunction()(context);
        return context.allOutputTypes_;
    } catch (const std::exception&) { // ONNX Runtime is asked next
        return {};
    }
}

} // namespace

bool sizesDependOnData(const onnx::NodeProto& node, const Scope& reads)
{
    static const std::set<std::string> selecting{"Compress", "Loop", "NonMaxSuppression", "NonZero",
                                                 "Unique"};
    static const std::map<std::string, int> firstSizeInput{
        {"ConstantOfShape", 0}, {"Expand", 1}, {"If", 0},
        {"OneHot", 1},          {"Pad", 1},    {"Range", 0},
        {"Reshape", 1},         {"Resize", 2}, {"Slice", 1},
        {"Split", 1},           {"Tile", 1},   {"TopK", 1}};
    const auto first = firstSizeInput.find(node.op_type());
    for (int i = first != firstSizeInput.end() ? first->second : node.input_size();
         i < node.input_size(); ++i) {
        if (reads.contains(node.input(i)) && reads.at(node.input(i))->isFromData) {
            return true;
        }
    }
    return selecting.contains(node.op_type()) ||
           std::ranges::any_of(std::views::values(reads), [](const Ref& value) {
               return std::ranges::any_of(value->sizes.value_or(Sizes()), &Size::dependsOnData);
           });
}

onnx::TypeProto typeOf(const Value& value)
{
    if (value.otherType.value_case() != onnx::TypeProto::VALUE_NOT_SET || value.type == 0) {
        return value.otherType;
    }
    onnx::TypeProto type;
    onnx::TypeProto::Tensor& tensor = *type.mutable_tensor_type();
    tensor.set_elem_type(value.type);
    if (value.sizes) {
        onnx::TensorShapeProto& shape = *tensor.mutable_shape();
        std::ranges::for_each(*value.sizes, [&](const Size& size) { writeSize(size, shape); });
    }
    return type;
}

Refs resultsOfTypes(const std::vector<onnx::TypeProto>& types, const onnx::NodeProto& node,
                    const Scope& reads, GraphBuilder& builder)
{
    std::map<std::string, Size> known = sizesIn(reads);
    const bool measures = node.op_type() == "Shape" || node.op_type() == "Size";
    const bool isFromData =
        !measures && (node.op_type().starts_with("Random") ||
                      std::ranges::any_of(std::views::values(reads), &Value::isFromData));
    const bool dependsOnData = sizesDependOnData(node, reads);
    Refs results;
    for (size_t i = 0; std::cmp_less(i, node.output_size()); ++i) {
        const onnx::TypeProto& type =
            i < types.size() ? types[i] : onnx::TypeProto::default_instance();
        Value& value = *results.emplace_back(std::make_shared<Value>());
        value.isFromData = isFromData || dependsOnData;
        value.type = type.tensor_type().elem_type();
        if (!type.has_tensor_type()) {
            value.otherType = type;
        }
        const auto& axes = type.tensor_type().shape().dim();
        if (!type.tensor_type().has_shape() || isBeyond(Limit::Axes, axes.size())) {
            continue;
        }
        Sizes& sizes = value.sizes.emplace();
        for (const onnx::TensorShapeProto::Dimension& axis : axes) {
            if (axis.has_dim_value() && axis.dim_value() >= 0) {
                sizes.emplace_back(axis.dim_value());
            } else if (known.contains(axis.dim_param())) {
                sizes.push_back(known.at(axis.dim_param()));
            } else {
                sizes.push_back(builder.freeSize(hintFor(axes.size() - std::ssize(sizes), reads),
                                                 dependsOnData));
            }
        }
    }
    return results;
}

Refs inferResults(const onnx::NodeProto& node, const Scope& reads, const Opsets& opsets,
                  GraphBuilder& builder)
{
    return resultsOfTypes(inferTypes(node, reads, opsets), node, reads, builder);
}

} // namespace bitpress::importing
