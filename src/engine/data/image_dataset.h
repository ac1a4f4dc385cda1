#pragma once

#include "engine/data/dataset.h"

namespace bitpress {

/// Image files, decoded and preprocessed when they are asked for.
class ImageDataset : public Dataset {
public:
    /// Adds a photo's boxes or mask to its annotation, which has the photo's frame already.
    using Annotator = std::function<void(int64_t index, Annotation&)>;

    ImageDataset(std::vector<fs::path> files, Labels labels, const InputSpec& inputSpec,
                 Annotator annotate = {});

    int64_t size() const override { return std::ssize(m_files); }
    std::vector<Tensor> load(int64_t index) const override;
    bool loadsInParallel() const override { return true; }
    Annotation annotationOf(int64_t index) const override;
    bool variesInSize() const override;
    std::string nameOf(int64_t index) const override;
    FileStamp stampOf(int64_t index) const override { return FileStamp::of(m_files.at(index)); }
    size_t roughKeyOf(int64_t index) const override { return stampOf(index).size; }
    std::string digestOf(int64_t index) const override;

private:
    std::vector<fs::path> m_files;
    Annotator m_annotate;
    /// With its channels first, as the images are until they are handed over.
    InputPort m_port;
    bool m_isChannelsLast;
    /// The type of the padding mask, if the model takes one.
    std::optional<DType> m_maskType;
    ImagePreprocessing m_steps;
    std::optional<int64_t> m_bits;
    /// Finding a frame decodes the photo again, so it is skipped where it is sure to go unused.
    bool m_hasFrames;
};

/// A padding mask of [batch, height, width] may follow the image.
bool takesOneImage(const Signature& signature);
/// Whether an image input is [batch, height, width, channels], as in TensorFlow.
bool isChannelsLast(const InputPort& port);
ImagePreprocessing stepsOf(UsualPreprocessing usual, const Signature& signature);

/// Throws unless a photo has the size that its labels were made for. `labels` names them.
void requirePhotoSize(const fs::path& file, ImageSize actual, ImageSize labelled,
                      const fs::path& labels);

/// Throws unless the model takes one batch of greyscale or colour images. The port's axes are
/// given channels first.
InputPort requireImageInput(const Signature& signature);

} // namespace bitpress
