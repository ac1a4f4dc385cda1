#include "engine/analysis/size_breakdown.h"

#include "engine/formats/onnx_file.h"
#include "engine/formats/onnx_outline.h"
#include "engine/formats/weights/weights_file.h"

namespace bitpress {
namespace {

/// Takes each module's storage type from its largest tensor of rank 2 or more.
class StoredTypes {
public:
    void add(const std::string& module, const std::string& type, size_t rank, int64_t bytes)
    {
        if (auto& largest = m_largest[module]; rank > 1 && bytes > largest.first) {
            largest = {bytes, type};
        }
    }

    std::map<std::string, LayerFacts> facts() const
    {
        std::map<std::string, LayerFacts> layers;
        for (const auto& [module, largest] : m_largest) {
            if (const std::string& type = largest.second; !type.empty()) {
                layers[module] = {type == "float32" ? msg("float") : msg("%1 weights").with(type),
                                  type.ends_with("int8") || type.ends_with("int4")};
            }
        }
        return layers;
    }

private:
    std::map<std::string, std::pair<int64_t, std::string>> m_largest;
};

} // namespace

SizeBreakdown SizeBreakdown::of(const Model& model)
{
    StoredTypes types;
    for (const Weight& weight : model.weights) {
        const Tensor& tensor = weight.tensor;
        types.add(parentPath(weight.name), nameOf(tensor.dtype()), tensor.rank(),
                  tensor.byteSize());
    }
    return {ModuleTree(model), true, types.facts()};
}

SizeBreakdown SizeBreakdown::of(const fs::path& onnxFile, const OnnxOutline& outline,
                                const Job& job)
{
    ModuleTree tree;
    StoredTypes types;
    std::map<std::string, StoredTensor> stored; // a weight that two graphs share counts once
    for (const fs::path& graph : graphFilesOf(onnxFile)) {
        for (const StoredTensor& tensor : readWeights(graph, job).tensors) {
            stored.emplace(tensor.name, tensor);
        }
    }
    for (const auto& [name, tensor] : stored) {
        const std::string owner = outline.ownerOf(tensor.name);
        types.add(owner, tensor.type, tensor.shape.size(), tensor.bytes);
        tree.add(owner);
        for (int index = *tree.find(owner); index >= 0; index = tree.at(index).parent) {
            tree.at(index).bytes += tensor.bytes;
        }
    }
    return {tree, true, types.facts()};
}

SizeBreakdown SizeBreakdown::describedBy(const Report& report) const
{
    SizeBreakdown described{.knowsBytes = knowsBytes};
    for (const Module& module : report.modules.modules()) {
        described.tree.add(module.path).type = module.type;
    }
    for (const Module& module : tree.modules()) {
        described.tree.add(module.path).bytes = module.bytes;
    }
    for (const LayerOutcome& layer : report.layers) {
        const bool compressed = layer.treatment == Treatment::Compressed;
        LayerFacts& facts = described.layers[layer.modulePath];
        if (facts.scheme.empty() || compressed) {
            const bool changed = compressed || layer.treatment == Treatment::Folded;
            facts = {changed ? describe(layer.treatment, layer.scheme) : msg("float"),
                     compressed && layer.scheme != Scheme::Float16,
                     activationsOf(layer.scheme) == Activations::Float, layer.sqnr};
        }
    }
    return described;
}

} // namespace bitpress
