#pragma once

#include "engine/learning/learnable.h"
#include "engine/runtime/segment.h"

namespace bitpress {

/// A compressed model in a form that can be trained, cut into blocks. The same blocks also run the
/// float model that it was made from.
class Student {
public:
    /// By the graph name of the weight or range.
    using Learnables = std::map<std::string, Learnable>;
    /// The learnables' tensors at one time.
    using Snapshot = std::map<std::string, at::Tensor>;

    struct Block {
        Segment segment;
        /// The learnables that it reads.
        std::set<std::string> learnables;
        /// Its results that depend on some learnable.
        std::vector<std::string> results;
    };

    /// Ends the name of a learnable's steps in a snapshot.
    static constexpr const char* stepsSuffix = ":steps";
    /// The graph name of the last operand of all `fakeQuantize` nodes.
    static constexpr const char* dropSeed = "learning.seed";

    /// `model` has the float weights, and an empty weight for each range. Weights that are tied to
    /// a learnable follow it.
    Student(const Model& model, Learnables learnables, bool inBfloat16);

    const Model& model() const { return m_model; }
    const std::vector<Block>& blocks() const { return m_blocks; }
    Learnables& learnables() { return m_learnables; }
    const Learnables& learnables() const { return m_learnables; }
    bool isAffected(const std::string& value) const { return m_affected.contains(value); }
    bool isInBfloat16() const { return m_inBfloat16; }

    /// Runs the blocks from `first` to before `end`. See `fakeQuantize` for the seed.
    Frame run(size_t first, size_t end, Frame frame, const Job& job, int64_t seed = 0) const;
    Frame runInFloat(size_t first, size_t end, Frame frame, const Job& job,
                     const Segment::Watcher& watch = {}) const;
    /// The model's tensor outputs, from the frame after its last block.
    std::vector<at::Tensor> outputsOf(const Frame& frame) const;

    /// Shares the tensors that are not being trained, which are replaced and never written to.
    Snapshot snapshot() const;
    /// Ignores the entries that it does not know.
    void restore(const Snapshot& snapshot);

private:
    at::Tensor floatWeight(const std::string& value) const;

    Model m_model;
    Learnables m_learnables;
    bool m_inBfloat16;
    /// For each weight that a learnable replaces, the learnable's name.
    std::map<std::string, std::string> m_names;
    std::set<std::string> m_affected;
    std::vector<Block> m_blocks;
};

} // namespace bitpress
