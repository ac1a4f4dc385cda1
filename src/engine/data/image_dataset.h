#pragma once

#include "engine/data/dataset.h"

namespace bitpress {

/// Image files, decoded and preprocessed when they are asked for.
class ImageDataset : public Dataset {
public:
    /// `labels` is empty or has one for each file.
    ImageDataset(std::vector<fs::path> files, std::vector<int64_t> labels,
                 const InputSpec& inputSpec);

    int64_t size() const override { return std::ssize(m_files); }
    std::vector<Tensor> load(int64_t index) const override;
    bool loadsInParallel() const override { return true; }
    std::vector<int64_t> labelsOf(int64_t index) const override;
    std::string nameOf(int64_t index) const override;
    FileStamp stampOf(int64_t index) const override { return FileStamp::of(m_files.at(index)); }
    size_t roughKeyOf(int64_t index) const override { return stampOf(index).size; }
    std::string digestOf(int64_t index) const override;

private:
    std::vector<fs::path> m_files;
    std::vector<int64_t> m_labels;
    InputPort m_port;
    ImagePreprocessing m_steps;
    std::optional<int64_t> m_bits;
};

bool takesOneImage(const Signature& signature);
ImagePreprocessing stepsOf(UsualPreprocessing usual, const Signature& signature);

/// Throws unless the model takes one batch of greyscale or colour images, channels first.
const InputPort& requireImageInput(const Signature& signature);

} // namespace bitpress
