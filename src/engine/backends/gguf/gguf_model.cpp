#include "engine/backends/gguf/gguf_model.h"

#include "engine/backends/gguf/family.h"
#include "engine/backends/gguf/vocabulary.h"
#include "engine/core/text.h"
#include "engine/graph/qdq.h"
#include "engine/runtime/aten.h"

namespace bitpress {
namespace {

/// Row 2i of a head comes from its row i, and row 2i + 1 from the same row of its second half.
Tensor withHalvesInterleaved(const Tensor& rows, int64_t rowsOfHead)
{
    if (rowsOfHead == 0) {
        return rows;
    }
    return fromAten(
        toAten(rows).unflatten(0, {-1, 2, rowsOfHead / 2}).transpose(1, 2).flatten(0, 2));
}

class TensorCollector {
public:
    TensorCollector(const Model& model, const Plan& plan, const GgufFamily& family)
        : m_model(model), m_flow(model.graph), m_family(family)
    {
        const auto nodes = model.graph.nodesById();
        for (const PlannedLayer& planned : plan.layers) {
            if (planned.quantizable) {
                addLayer(*nodes.at(planned.layer.node), planned);
            }
        }
        for (const Weight& weight : model.weights) {
            if (weight.kind == Weight::Kind::Parameter && !m_taken.contains(weight.value) &&
                m_flow.isUsed(weight.value)) {
                addFloats(parentPath(weight.name), split(weight.name, '.').back(), weight);
            }
        }
        // llama.cpp reads the embedding where it finds no output layer.
        if (m_sources["output.weight"] == m_sources["token_embd.weight"]) {
            std::erase_if(tensors, [](auto& tensor) { return tensor.name == "output.weight"; });
        }
    }

    std::vector<Gguf::Entry> tensors;

private:
    void add(const std::string& module, const std::string& part, const Weight& source,
             Gguf::Entry entry)
    {
        const std::string name = m_family.tensorNameOf(module);
        if (name.empty()) {
            throw inputError(
                msg("llama.cpp's architecture has no place for the weights of %1.").with(module),
                msg("Export as ONNX."));
        }
        entry.name = name + "." + part;
        entry.bytes = [stored = entry.bytes, rows = m_family.interleavedRowsOf(name)] {
            return withHalvesInterleaved(stored(), rows);
        };
        m_taken.insert(source.value);
        m_sources[entry.name] = source.tensor.identity();
        tensors.push_back(std::move(entry));
    }

    void addFloats(const std::string& module, const std::string& part, const Weight& weight)
    {
        add(module, part, weight,
            {.shape = weight.tensor.shape(),
             .dtype = weight.tensor.dtype(),
             .bytes = [floats = weight.tensor] { return floats; }});
    }

    void addLayer(const Node& layer, const PlannedLayer& planned)
    {
        const std::string& module = planned.layer.modulePath;
        const Node* unpack = m_flow.producer(layer.valueOf("weight"));
        const Weight& weight = *m_model.findWeight(unpack != nullptr ? unpack->valueOf("codes")
                                                                     : layer.valueOf("weight"));
        if (weight.tensor.dtype() != DType::Int8) {
            addFloats(module, "weight", weight);
        } else {
            const BlockType* type = blockTypeOf(planned.scheme);
            const Weight* minimums = m_model.findWeight(unpack->valueOf("minimums"));
            add(module, "weight", weight,
                {.shape = weight.tensor.shape(),
                 .blocks = type,
                 .bytes = std::bind_front(&BlockType::pack, type, weight.tensor,
                                          m_model.findWeight(unpack->valueOf("scales"))->tensor,
                                          minimums != nullptr ? std::optional(minimums->tensor)
                                                              : std::nullopt)});
        }
        if (const Weight* bias = m_model.findWeight(layer.valueOf("bias"))) {
            addFloats(module, "bias", *bias);
        }
    }

    const Model& m_model;
    DataFlow m_flow;
    const GgufFamily& m_family;
    std::set<std::string> m_taken;
    std::map<std::string, Tensor::Identity> m_sources;
};

/// That of the type which holds the most weights.
uint32_t fileTypeOf(const Gguf& file)
{
    std::map<uint32_t, int64_t> weights;
    for (const Gguf::Entry& tensor : file.tensors) {
        const uint32_t plain = tensor.dtype == DType::Float16 ? 1 : 0;
        weights[tensor.blocks != nullptr ? tensor.blocks->fileType : plain] +=
            countOf(tensor.shape);
    }
    return std::ranges::max_element(weights, {}, [](auto& entry) { return entry.second; })->first;
}

} // namespace

Gguf ggufOf(const Model& model, const Plan& plan, const TokenIds& endTokens)
{
    const GgufFamily family(model.sidecarFolder);
    if (!plan.generates) {
        throw inputError(msg("GGUF holds only a model that generates, with its key-value cache."),
                         msg("Open the Hugging Face folder of the language model itself."));
    }
    Gguf file{.tensors = TensorCollector(model, plan, family).tensors};
    family.describe(file);
    file.metadata["general.file_type"] = fileTypeOf(file);
    file.metadata["general.quantization_version"] = uint32_t{2};
    const auto embedding = std::ranges::find(file.tensors, "token_embd.weight", &Gguf::Entry::name);
    addVocabulary(file, model.sidecarFolder, embedding->shape[0], family.configuration(),
                  endTokens);
    return file;
}

} // namespace bitpress
