#pragma once

// Corpus BLEU and chrF with sacreBLEU's defaults, from counts that add up over the sentences.

#include <array>
#include <string>

namespace bitpress {

struct NgramCounts {
    /// How many n-grams of one length the hypothesis and the reference have, and share.
    struct Order {
        double written = 0;
        double expected = 0;
        double shared = 0;
    };

    std::array<Order, 4> words;
    std::array<Order, 6> characters;

    static NgramCounts of(const std::string& hypothesis, const std::string& reference);
    void add(const NgramCounts& other, double times);

    /// Both are from 0 to 1.
    double bleu() const;
    double chrf() const;
};

} // namespace bitpress
