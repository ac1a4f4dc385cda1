#pragma once

#include "engine/data/dataset.h"
#include "engine/data/samples.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/device_session.h"
#include "engine/plan/plan.h"
#include "engine/runtime/deployment.h"

namespace bitpress {

/// A model, an ONNX file or a bundle, loaded on its runtime to be measured.
struct DeployedModel {
    std::string name;
    fs::path file;
    int64_t sizeBytes = 0;
    /// Nothing for other tools' bundles, or an ONNX file that has none beside it.
    std::optional<ModelCard> card;
    SidecarFiles sidecars;
    const Backend* backend = nullptr;
    Deployment deployment;
    /// Set if the model came from a bundle.
    std::optional<Bundle> bundle;
    /// Keeps `file` on the disk; see `Capture::temporary`.
    std::shared_ptr<const ScratchFolder> temporaryExport;
    /// Its own runner, unless another model's writing is to be scored; null unless it generates.
    std::shared_ptr<Teacher> teacher;

    InputSpec inputSpec(const DataSettings& settings) const;
    /// Limits the batch size to fit the free memory, if the deployment has a memory estimate.
    Samples fitted(const Samples& samples, int64_t batchSize, const Job& job) const;
    /// Whether it is a file that a device can be given. A source model is not.
    bool isExported() const;
    /// Has the device give its answers, if that takes samples. A model that generates stays here,
    /// since its cache would cross the network at each token.
    void moveTo(DeviceSession& device, const std::vector<Tensor>& example, const Job& job);
    /// Moves an int8 .pt2 from the simulation to torch.compile, if that is possible.
    void compileIfSimulated(const std::vector<Tensor>& example, const Job& job);
};

DeployedModel deployModel(const std::string& source, const OpenOptions& options, const Job& job);

} // namespace bitpress
