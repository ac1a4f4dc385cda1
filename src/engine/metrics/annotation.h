#pragma once

// What the tasks that are scored by more than a class need to know about a sample.

#include "engine/core/tensor.h"
#include "engine/formats/model_card.h"

#include <utility>

namespace bitpress {

/// An object in a photo, in the photo's pixels.
struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
    int64_t category = 0;
    double score = 1;
    /// A labelled region with many objects, in which a detection is neither right nor wrong.
    bool isCrowd = false;
};

/// Where a photo lies in the model's input: input = photo × scale + offset.
struct PhotoFrame {
    ImageSize photo;
    ImageSize input;
    double scaleX = 1;
    double scaleY = 1;
    double left = 0;
    double top = 0;

    /// The frame of the same photo, shrunk so that no side is longer than `side`.
    PhotoFrame shrunkTo(int64_t side) const;
};

/// A sample's place in something that takes several runs of the model: a pair of sentences, a long
/// passage or a long clip. Its parts are consecutive samples.
struct Part {
    /// The first part's index in the dataset.
    int64_t whole = 0;
    int64_t index = 0;
    int64_t count = 1;
};

/// A range of bytes in a text.
struct TextSpan {
    int32_t start = 0;
    int32_t end = 0;
};

/// In a mask, a pixel that is not scored.
constexpr int32_t ignoredPixel = -1;

struct Annotation {
    /// Whether one of the four kinds of label below is given; a photo may have no boxes.
    bool isLabelled = false;
    /// A regressor's targets, or the score of a pair of sentences.
    std::vector<double> values;
    std::vector<Box> boxes;
    /// Each pixel's class, int32 [height, width], at the photo's size.
    Tensor mask;
    /// A transcript, or the answers that count as right.
    std::vector<std::string> texts;

    Part part;
    PhotoFrame frame;
    /// The stretch of a clip's window that no other window covers better, in shares of its length.
    double keptFrom = 0;
    double keptTo = 1;
    /// A question's passage, and each token's bytes in it; an empty span for the other tokens.
    std::string passage;
    std::vector<TextSpan> spans;
    /// Whether the data has questions without an answer, as SQuAD 2.0 does.
    bool mayAbstain = false;
};

/// Joins the results of a whole's parts. A whole that lacks a part, as at the edge of a slice of
/// the samples, is dropped.
template <typename Result>
class PartCollector {
public:
    /// Returns all the results with the last part, and otherwise none.
    std::vector<Result> add(const Part& part, Result result)
    {
        if (part.index == 0 || part.whole != m_whole) {
            m_results.clear();
        }
        m_whole = part.whole;
        m_results.push_back(std::move(result));
        return std::ssize(m_results) == part.count ? std::exchange(m_results, {})
                                                   : std::vector<Result>();
    }

private:
    int64_t m_whole = 0;
    std::vector<Result> m_results;
};

} // namespace bitpress
