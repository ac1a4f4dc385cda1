#pragma once

#include "engine/data/dataset.h"

namespace bitpress {

struct Clip {
    fs::path file;
    std::optional<std::string> transcript;
};

/// Sound files, decoded and resampled when they are asked for. A recognizer gets a long clip in
/// windows, each of which is a sample: they overlap for CTC, and meet at pauses for Whisper. Any
/// other model gets its beginning.
class ClipDataset : public Dataset {
public:
    /// Opens every file, so that a damaged one is found before any work is done.
    ClipDataset(std::vector<Clip> clips, Labels labels, const InputSpec& inputSpec, const Job& job);

    int64_t size() const override { return std::ssize(m_windows); }
    std::vector<Tensor> load(int64_t index) const override;
    Annotation annotationOf(int64_t index) const override;
    Part partOf(int64_t index) const override { return m_windows.at(index).part; }
    bool variesInSize() const override { return !m_port.axes.back().isFixed(); }
    int64_t largest() const override;
    std::string nameOf(int64_t index) const override;
    std::vector<float> soundOf(int64_t index) const override;
    FileStamp stampOf(int64_t index) const override { return FileStamp::of(clipOf(index).file); }
    size_t roughKeyOf(int64_t index) const override { return stampOf(index).size; }
    size_t contentKeyOf(int64_t index) const override;
    std::string digestOf(int64_t index) const override;

private:
    /// In seconds from the clip's start.
    struct Window {
        size_t clip = 0;
        double from = 0;
        double to = 0;
        Part part;
    };

    const Clip& clipOf(int64_t index) const { return m_clips[m_windows.at(index).clip]; }
    /// The starts of a clip's windows, for a model that must not hear a word twice.
    std::vector<double> startsAtPauses(const fs::path& file, double seconds, const Job& job) const;
    double secondsOf(int64_t values) const;

    std::vector<Clip> m_clips;
    std::vector<Window> m_windows;
    InputPort m_port;
    AudioPreprocessing m_steps;
    /// The bounds on a window's length, in seconds.
    double m_shortest = 0;
    double m_longest = 0;
};

} // namespace bitpress
