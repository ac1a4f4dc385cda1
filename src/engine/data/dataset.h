#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/data/settings.h"
#include "engine/metrics/task.h"

#include <memory>

namespace bitpress {

/// Samples made ready for one model, read one at a time and in any order.
class Dataset {
public:
    Dataset() = default;
    virtual ~Dataset() = default;
    Dataset(const Dataset&) = delete;
    Dataset& operator=(const Dataset&) = delete;

    virtual int64_t size() const = 0;
    /// One tensor for each input of the model, with a batch axis of length 1 where it has one.
    virtual std::vector<Tensor> load(int64_t index) const = 0;
    /// Whether `load` is slow, and may run on several threads at once.
    virtual bool loadsInParallel() const { return false; }
    /// Its class, or one for each token; empty if the source has no labels.
    virtual std::vector<int64_t> labelsOf(int64_t index) const = 0;
    /// Empty, or for each of a policy's outputs what was demonstrated; see `GroundTruth::actions`.
    virtual std::vector<Tensor> demonstrationOf(int64_t /*index*/) const { return {}; }
    /// The part that the source itself keeps apart for evaluation; null if it has none.
    virtual std::shared_ptr<const Dataset> heldOut() const { return nullptr; }
    /// For samples of different lengths, what fills each input up; else empty.
    virtual std::vector<int64_t> padding() const { return {}; }

    /// The sample that takes the most memory, as far as that is known without loading any.
    virtual int64_t largest() const { return 0; }

    /// Says where the sample is. Two sources give the same sample the same name.
    virtual std::string nameOf(int64_t index) const = 0;
    /// A text as its source has it; empty for other samples, and for windows of running text.
    virtual std::string textOf(int64_t /*index*/) const { return {}; }
    virtual FileStamp stampOf(int64_t index) const = 0;
    /// Equal for equal samples, seldom for others, and much quicker than `load` if that is slow.
    virtual size_t roughKeyOf(int64_t index) const { return contentKeyOf(index); }
    size_t contentKeyOf(int64_t index) const;
    /// A SHA-256 that is the same on any machine.
    virtual std::string digestOf(int64_t index) const;
    /// For a table with a header, the titles of the model's input values in order; else empty.
    virtual std::vector<std::string> columns() const { return {}; }
};

/// What a source must know of the model that it feeds.
struct InputSpec {
    InputSpec() = default;
    InputSpec(Signature model, const ModelCard& ownCard, SidecarFiles files = {},
              DataSettings corrections = {});

    Signature signature;
    /// With the settings applied.
    ModelCard card;
    TaskSpec task;
    SidecarFiles sidecars;
    DataSettings settings;

    bool takesText() const { return signature.inputNamed("input_ids").has_value(); }
};

/// How a source was understood, as far as reading it got, so that the user can correct it.
struct SourceLayout {
    std::vector<std::string> columns;
    /// Titles; empty where there is no such column.
    std::string textColumn;
    std::string pairColumn;
    std::string labelColumn;
    /// Each label as it is written, with its class if it has one.
    std::map<std::string, std::optional<int64_t>> labels;
    /// Where the labels are numbers that can be read in several ways, those ways.
    std::vector<Numbering> numberings;
};

/// The kinds of samples that suit the model, in a sentence.
Message whatToGive(const InputSpec& inputSpec);

/// Opens any kind of samples that docs/samples.md lists, and checks that they fit the model.
std::shared_ptr<const Dataset> openDataset(const fs::path& path, const InputSpec& inputSpec,
                                           const Job& job = {}, SourceLayout* layout = nullptr);

} // namespace bitpress
