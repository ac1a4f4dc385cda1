#include "engine/importers/onnx/translator.h"

#include "engine/core/limits.h"
#include "engine/formats/damage.h"
#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_nodes.h"
#include "engine/formats/onnx_scopes.h"
#include "engine/graph/kept_nodes.h"
#include "engine/importers/onnx/call.h"
#include "engine/importers/onnx/probing.h"
#include "engine/runtime/onnx_parts.h"

#include <algorithm>
#include <ranges>

namespace bitpress::importing {
namespace {

/// A constant result may be this much larger than its inputs, and still be stored in their place.
constexpr int64_t mostAddedElements = 1024;

std::vector<bool> namedOutputsOf(const onnx::NodeProto& node)
{
    std::vector<bool> named;
    for (const std::string& output : node.output()) {
        named.push_back(!output.empty());
    }
    return named;
}

bool isFoldable(const onnx::NodeProto& node)
{
    static const std::set<std::string> unbounded{"Bernoulli", "Dropout",     "If",
                                                 "Loop",      "Multinomial", "Scan"};
    return isStandardDomain(node.domain()) && !node.op_type().starts_with("Random") &&
           !unbounded.contains(node.op_type());
}

} // namespace

Ref valueOf(const std::shared_ptr<const OnnxTensor>& stored)
{
    const std::optional<Tensor> tensor = stored->read();
    const Shape shape = stored->shape();
    const Ref value =
        tensor ? constantOf(*tensor)
               : std::make_shared<Value>(Value{.type = stored->proto.data_type(),
                                               .sizes = Sizes(shape.begin(), shape.end()),
                                               .foreignConstant = stored});
    value->storedName = stored->proto.name();
    checkNameLimits(value->storedName, stored->file.string());
    return value;
}

Translator::Translator(const SourceFile& source, const onnx::ModelProto& header,
                       GraphBuilder& builder, const Job& job)
    : m_source(source), m_header(header), m_builder(builder), m_job(job), m_names(source)
{
    for (const onnx::OperatorSetIdProto& opset : header.opset_import()) {
        m_opsets[isStandardDomain(opset.domain()) ? "" : opset.domain()] =
            static_cast<int>(opset.version());
    }
    for (const std::string& path : m_names.paths()) {
        builder.model().weights.reserveName(path);
    }
}

void Translator::translate(const onnx::GraphProto& graph, Scope& scope)
{
    for (const auto* declarations : {&graph.value_info(), &graph.output()}) {
        for (const onnx::ValueInfoProto& declared : *declarations) {
            m_declared[declared.name()] = &declared.type();
        }
    }
    for (const onnx::TensorProto& initializer : graph.initializer()) {
        scope[initializer.name()] =
            valueOf(std::make_shared<OnnxTensor>(OnnxTensor::of(initializer, m_source.path)));
    }
    for (const onnx::NodeProto& node : graph.node()) {
        m_job.checkStop();
        Scope reads;
        for (const std::string& name : readsOf(node)) {
            if (!scope.contains(name)) {
                throw damaged(m_source.path, msg("nothing in it writes \"%1\"").with(name));
            }
            reads[name] = scope.at(name);
        }
        m_builder.enter(m_names.stackOf(node));
        const Refs results = translate(node, reads);
        for (int i = 0; i < node.output_size(); ++i) {
            if (!node.output(i).empty()) {
                scope[node.output(i)] = results.at(i);
            }
        }
    }
}

Refs Translator::resultsOf(const KeptNode& kept)
{
    const onnx::NodeProto& node = kept.node;
    Refs results = inferResults(node, kept.reads, m_opsets, m_builder);
    const auto isUntyped = [&](int i) {
        return !node.output(i).empty() && results[i]->type == 0 &&
               !results[i]->otherType.has_sequence_type();
    };
    if (std::ranges::any_of(std::views::iota(0, node.output_size()), isUntyped) &&
        node.op_type().find("Optional") == std::string::npos) {
        Part part = Part::of(kept, m_header, false);
        part.give(node, namedOutputsOf(node));
        std::vector<onnx::TypeProto> types = outputTypesOf(part.model);
        for (int i = 0; i < node.output_size() && i <= std::ssize(types); ++i) {
            if (node.output(i).empty()) {
                types.emplace(types.begin() + i);
            }
        }
        results = resultsOfTypes(types, node, kept.reads, m_builder);
    }
    // A declaration is trusted for the rank alone, since tools often leave stale sizes in it.
    for (int i = 0; i < node.output_size(); ++i) {
        const auto declared = m_declared.find(node.output(i));
        if (!results[i]->sizes && declared != m_declared.end() &&
            declared->second->tensor_type().has_shape()) {
            std::vector<onnx::TypeProto> types(i + 1, *declared->second);
            for (auto& axis : *types[i].mutable_tensor_type()->mutable_shape()->mutable_dim()) {
                axis.Clear();
            }
            results[i] = resultsOfTypes(types, node, kept.reads, m_builder)[i];
        }
    }
    probeRanks(kept, m_header, results, m_builder, m_job);
    return results;
}

Refs Translator::folded(const KeptNode& kept, const Refs& results)
{
    double room = mostAddedElements;
    for (const Ref& value : std::views::values(kept.reads)) {
        if (!value->constant) {
            return {};
        }
        room += static_cast<double>(value->constant->count());
    }
    for (const Ref& result : results) {
        const auto isOpen = [](const Size& size) { return !size.fixed(); };
        if (!result->isPlain() || std::ranges::any_of(result->shape(), isOpen)) {
            return {};
        }
        double count = 1;
        std::ranges::for_each(result->shape(),
                              [&](auto& size) { count *= static_cast<double>(fixedOf(size)); });
        room -= kept.reads.empty() && !findAttribute(kept.node, "sparse_value") ? 0 : count;
    }
    if (room < 0 || !isFoldable(kept.node)) {
        return {};
    }
    Part part = Part::of(kept, m_header, true);
    part.give(kept.node, std::vector(results.size(), true));
    Refs constants;
    for (const Tensor& tensor : evaluateOnnx(part.model, {}, m_job)) {
        constants.push_back(constantOf(tensor));
        for (const Ref& value : std::views::values(kept.reads)) { // a weight keeps its name
            if (productOf(value->shape()) == tensor.count()) {
                constants.back()->storedName = value->storedName;
            }
        }
    }
    return constants;
}

Refs Translator::translate(const onnx::NodeProto& node, const Scope& reads)
{
    const bool isStandard = isStandardDomain(node.domain());
    if (const onnx::AttributeProto* value = findAttribute(node, "value");
        isStandard && node.op_type() == "Constant" && value != nullptr && node.output_size() == 1) {
        OnnxTensor stored = OnnxTensor::of(value->t(), m_source.path);
        stored.proto.set_name(moduleOfWeight(node.output(0)).empty() ? "" : node.output(0));
        return valueOf(std::make_shared<OnnxTensor>(std::move(stored)));
    }
    if (isStandard && node.op_type() == "Identity" && reads.size() == 1 &&
        node.output_size() == 1 && reads.begin()->second->isPlain()) {
        return reads.begin()->second;
    }
    if (isStandard && node.op_type() == "Transpose" && node.input_size() == 1 &&
        node.output_size() == 1 && reads.size() == 1 && reads.begin()->second->constant &&
        reads.begin()->second->rank() == 2 &&
        (!findAttribute(node, "perm") ||
         std::ranges::equal(findAttribute(node, "perm")->ints(), Shape{1, 0}))) {
        return transposedConstant(
            *reads.begin()->second); // a view, so that a tied weight stays one
    }
    const auto kept = std::make_shared<KeptNode>(m_places++, node, reads);
    Refs results = resultsOf(*kept);
    Refs inputs;
    for (const std::string& name : node.input()) {
        inputs.push_back(name.empty() ? nullptr : reads.at(name));
    }
    Call call(m_builder, node, opsetOf(m_header), inputs, results);
    if (Refs constants = folded(*kept, results); !constants.empty()) {
        return constants;
    }
    try {
        return isStandard && node.op_type() == "If" ? branch(node, reads) : convert(call);
    } catch (const std::logic_error&) {
        // A part inside a subgraph could not be written back under its own names.
        require(m_depth == 0);
    }
    m_builder.enter(m_names.stackOf(node));
    keep(kept, results);
    return results;
}

std::vector<std::string> Translator::addKept(const KeptNode& kept, const std::vector<bool>& wanted,
                                             const std::vector<TensorInfo>& infos)
{
    Part part = Part::of(kept, m_header, false);
    part.give(kept.node, wanted);
    ArgumentList inputs{ArgumentList::Kind::Tensors};
    for (const Ref& input : part.inputs) {
        inputs.items.push_back(Argument::tensor(m_builder.exactTensorOf(*input)));
    }
    const OnnxPart serialized{std::make_shared<std::string>(part.model.SerializeAsString())};
    return m_builder.addNode(keptTarget(dottedPath({kept.node.op_type()})),
                             {{"part", {serialized}}, {"inputs", {inputs}}}, infos);
}

void Translator::keep(const std::shared_ptr<const KeptNode>& kept, const Refs& results)
{
    std::vector<bool> wanted = namedOutputsOf(kept->node);
    std::vector<TensorInfo> infos;
    Refs given;
    for (size_t i = 0; i < results.size(); ++i) {
        wanted[i] = wanted[i] && results[i]->isPlain();
        if (wanted[i]) {
            infos.push_back(GraphBuilder::infoOf(*results[i], carrierOfOnnx(results[i]->type)));
            given.push_back(results[i]);
        } else {
            results[i]->writer = kept;
        }
    }
    if (!given.empty()) {
        const std::vector<std::string> names = addKept(*kept, wanted, infos);
        for (size_t i = 0; i < given.size(); ++i) {
            given[i]->exactTensor = names[i];
        }
    }
}

std::string Translator::carriedOutput(const std::string& name, const Value& value)
{
    KeptNode kept{m_places++, constantNode(name, {})};
    if (value.writer) {
        kept = *value.writer;
    } else if (value.foreignConstant) {
        kept.node = constantNode(name, value.foreignConstant->whole());
    } else {
        return value.exactTensor; // an input
    }
    Value carried = value;
    if (!value.sizes) { // as `runOnnx` gives it
        const bool hasMaps = m_declared.at(name)->sequence_type().elem_type().has_map_type();
        carried.sizes = hasMaps && !kept.reads.empty() && kept.reads.begin()->second->sizes
                            ? kept.reads.begin()->second->sizes
                            : Sizes{m_builder.freeSize(1, false)};
    }
    std::vector<bool> wanted;
    for (const std::string& output : kept.node.output()) {
        wanted.push_back(output == name);
    }
    return addKept(kept, wanted, {GraphBuilder::infoOf(carried, carrierOfOnnx(value.type))}).at(0);
}

} // namespace bitpress::importing
