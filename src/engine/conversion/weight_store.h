#pragma once

#include "engine/conversion/refined_layer.h"
#include "engine/conversion/weight_grid.h"
#include "engine/graph/emitter.h"
#include "engine/quantization/column_spread.h"

namespace bitpress {

/// Compresses each weight once, however many layers use it, and adds the nodes that read it back.
class WeightStore {
public:
    /// The scale of a statically quantized layer's input.
    using InputScale = std::function<float(const Node& layer)>;

    /// `model` holds the float weights, and receives the compressed ones. The model and the plan
    /// must outlive the store.
    WeightStore(Model& model, const Plan& plan, InputScale inputScale,
                RefinedLayers refinement = {});

    /// Adds the node that dequantizes the layer's weight, and returns its result's name. With
    /// `forIntegerKernel` it is PyTorch's dequantize node, which runtimes fuse with the layer.
    std::string emitDequantize(const Node& layer, bool forIntegerKernel, Emitter& emitter);
    /// The layer's stored codes and scales. Call `emitDequantize` for the layer first.
    QuantizedWeight quantized(const Node& layer) const;

    /// Nothing unless the layer's weight is stored as plain codes and scales.
    std::optional<WeightGrid> gridOf(const Node& layer) const;
    /// How many layers multiply by the weight of `layer`, itself included.
    int64_t multiplicationsBy(const Node& layer) const;
    /// Whether all of those have the operator and the groups of `layer`, with fixed settings.
    bool isMultipliedAlike(const Node& layer) const;

private:
    struct Use {
        Node layer;
        const PlannedLayer* planned;
    };

    /// The graph names of the tensors that store one weight; empty where absent.
    struct Parts {
        std::string codes;
        std::string scales;
        std::string zeroPoints;
        int64_t limit = 0;
        std::string columnScales;
        std::string columnOffsets;
        std::string minimums;
        /// Set if `scales` names their codes.
        std::optional<LogScales> logScales;
    };

    Weight weightOf(const Node& layer) const;
    Parts store(const Node& layer);
    static std::string emitScales(const Parts& parts, Emitter& emitter);
    std::optional<StandardizedColumns> unevenColumnsOf(const Weight& weight) const;
    std::optional<Tensor> smallestScalesFor(const Weight& weight) const;
    std::string zeroPointsFor(const Weight& weight);

    Model& m_model;
    const Plan& m_plan;
    InputScale m_inputScale;
    RefinedLayers m_refinement;
    std::map<Tensor::Identity, std::vector<Use>> m_uses;
    std::map<Tensor::Identity, Parts> m_stored;
    std::map<int64_t, Tensor> m_zeros;
    std::map<std::string, std::string> m_unpacked; ///< keyed by the float weight's graph name
};

} // namespace bitpress
