#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/data/settings.h"
#include "engine/metrics/task.h"

#include <memory>

namespace bitpress {

class SharedTokenizer;
class Teacher;

/// A source's labels: classes, or numbers to predict.
struct Labels {
    /// Empty, or the same number for each sample.
    std::vector<int64_t> classes;
    /// [samples, …], or empty. For a segmenter these are masks.
    Tensor values;
    /// Set if the labels show that the model has another task than its outputs suggested.
    const Task* impliedTask = nullptr;
};

/// Random access to samples that are preprocessed for one model.
class Dataset {
public:
    explicit Dataset(Labels labels = {}) : m_labels(std::move(labels)) {}
    virtual ~Dataset() = default;
    Dataset(const Dataset&) = delete;
    Dataset& operator=(const Dataset&) = delete;

    virtual int64_t size() const = 0;
    /// One tensor for each input of the model, with a batch axis of length 1 where it has one.
    virtual std::vector<Tensor> load(int64_t index) const = 0;
    /// Does the part of loading these samples that is quicker for several at once.
    virtual void prefetch(const std::vector<int64_t>& /*indices*/, const Job&) const {}
    /// Whether `load` is slow, and may run on several threads at once.
    virtual bool loadsInParallel() const { return false; }
    /// The sample's class, or one class per token; empty if the source has no labels.
    virtual std::vector<int64_t> labelsOf(int64_t index) const;
    /// How many of a language model's first tokens it only reads, and is not scored on.
    virtual int64_t promptOf(int64_t /*index*/) const { return 0; }
    /// May be slow, since it can decode a photo and its mask. `Samples` fills in the part.
    virtual Annotation annotationOf(int64_t index) const;
    virtual Part partOf(int64_t index) const { return {index}; }
    virtual const Task* impliedTask() const { return m_labels.impliedTask; }
    /// Whether samples differ in size, and cannot be padded without changing the model's answers.
    virtual bool variesInSize() const { return false; }
    /// The demonstrated actions for each output of a policy, or empty; see `GroundTruth::actions`.
    virtual std::vector<Tensor> demonstrationOf(int64_t /*index*/) const { return {}; }
    /// The source's own validation split; null if it has none.
    virtual std::shared_ptr<const Dataset> heldOut() const { return nullptr; }
    /// The padding value for each input if samples differ in length; else empty.
    virtual std::vector<int64_t> padding() const { return {}; }

    /// The index of the sample that takes the most memory, as far as is known without loading any.
    virtual int64_t largest() const { return 0; }

    /// The sample's location. It is the same whichever source lists the sample.
    virtual std::string nameOf(int64_t index) const = 0;
    /// The sample's original text; empty for non-text samples and for windows of running text.
    virtual std::string textOf(int64_t /*index*/) const { return {}; }
    /// A clip's waveform at the model's sample rate; empty for other samples.
    virtual std::vector<float> soundOf(int64_t /*index*/) const { return {}; }
    virtual FileStamp stampOf(int64_t index) const = 0;
    /// A cheap hash for finding duplicates: equal samples have equal keys, and others seldom do.
    virtual size_t roughKeyOf(int64_t index) const { return contentKeyOf(index); }
    virtual size_t contentKeyOf(int64_t index) const;
    /// A SHA-256 of the sample's content that is the same on any machine.
    virtual std::string digestOf(int64_t index) const;
    /// For a table with a header, the titles of the model's input values in order; else empty.
    virtual std::vector<std::string> columns() const { return {}; }

private:
    Labels m_labels;
};

/// What a source must know of the model that it feeds.
struct InputSpec {
    InputSpec() = default;
    InputSpec(Signature model, const ModelCard& ownCard, SidecarFiles files = {},
              DataSettings corrections = {});

    Signature signature;
    /// The model's card with `settings` applied.
    ModelCard card;
    TaskSpec task;
    SidecarFiles sidecars;
    DataSettings settings;
    std::shared_ptr<SharedTokenizer> tokenizer;
    /// Set if the model generates.
    std::shared_ptr<Teacher> teacher;

    /// The card's rules for writing. Throws an input error if the model cannot generate.
    const GenerationSettings& requireGeneration() const;
    bool takesText() const { return signature.inputNamed("input_ids").has_value(); }
    bool takesSound() const { return card.audio.has_value(); }
    /// A copy for a model whose card would name `kind`.
    InputSpec withTask(const Task* kind) const;
};

/// How a source was interpreted, shown for the user to correct. Partly filled if reading failed.
struct SourceLayout {
    std::vector<std::string> columns;
    /// The titles of the chosen columns; empty where there is no such column.
    std::string textColumn;
    std::string pairColumn;
    std::string labelColumn;
    /// Each label as it is written, with its class if it has one.
    std::map<std::string, std::optional<int64_t>> labels;
    /// The candidate numberings, if the labels' numbering is ambiguous.
    std::vector<Numbering> numberings;
};

/// The kinds of samples that suit the model, in a sentence.
Message whatToGive(const InputSpec& inputSpec);

/// Opens any kind of samples that docs/samples.md lists, and checks that they fit the model.
std::shared_ptr<const Dataset> openDataset(const fs::path& path, const InputSpec& inputSpec,
                                           const Job& job = {}, SourceLayout* layout = nullptr);

} // namespace bitpress
