#pragma once

// Private to runtime/.

#include "engine/graph/model.h"
#include "engine/runtime/kernel.h"
#include "engine/runtime/weight_pager.h"

#include <functional>
#include <set>

namespace bitpress {

class Aliasing;

/// A graph made ready to run: kernels looked up, and values numbered and given lifetimes.
class Program {
public:
    using Watcher = std::function<void(const std::string& name, const c10::IValue& value)>;

    /// Throws an input error that names the module of any operator that cannot run. Weights are
    /// dequantized and laid out once, here, until the results fill `cacheBytes`; the rest are
    /// converted on every run.
    explicit Program(const Graph& graph, const Weights& weights = {}, size_t cacheBytes = SIZE_MAX);
    explicit Program(const Model& model, size_t cacheBytes = SIZE_MAX);

    /// Trades some speed for memory, so not for a program that is timed.
    void pageOut(const Weights& weights) { m_pager = WeightPager(weights); }

    /// Takes a value for each graph input, and gives one for each output.
    /// `watch` sees every input and result as soon as it exists.
    Values run(Values inputs, const Job& job, const Watcher& watch = {}) const;

    /// The state of a run that can pause between nodes.
    struct Run {
        Values slots;
        size_t nextStep = 0;
    };

    /// Takes a runner's inputs, and runs their history unwatched; see `callsIn`.
    Run start(const std::vector<Tensor>& inputs, const Job& job, const Watcher& watch = {}) const;
    /// Continues a run to its end, and gives a value for each output.
    Values finish(Run run, const Job& job, const Watcher& watch = {}) const;
    /// Continues a run and stops before the node with this id, or at the end if there is none.
    void advance(Run& run, const std::string& node, const Job& job,
                 const Watcher& watch = {}) const;
    const c10::IValue& valueIn(const Run& run, const std::string& value) const;
    /// The bytes of the tensors that a paused run holds, excluding constants.
    int64_t bytesHeldBy(const Run& run) const;

private:
    /// A literal, a value's slot, or a list that contains slots.
    struct Operand {
        c10::IValue literal;
        std::optional<size_t> slot;
        std::vector<Operand> items;
    };

    struct Step {
        Kernel kernel;
        std::vector<Operand> inputs;
        std::vector<Operand> outputs;
        std::vector<size_t> lastUses;
        std::string node;
        std::string target;
        std::string modulePath;
    };

    /// The caller's tensors omit inputs fixed at export. Those that the graph writes are copied.
    Values valuesOf(const std::vector<Tensor>& inputs) const;
    /// The slots before a first call.
    Values initialSlots() const;
    Run begin(Values slots, Values inputs, const Watcher& watch) const;

    size_t slotOf(const std::string& name);
    Operand operandOf(const Argument& argument);
    void addStep(const Node& node);
    void planLifetimes(const Graph& graph);
    void convertWeights(const Graph& graph, const Aliasing& aliasing, size_t cacheBytes);

    static c10::IValue fetch(const Operand& operand, const Values& slots);
    void store(const Operand& operand, c10::IValue value, Values& slots,
               const Watcher& watch) const;
    void execute(const Step& step, Values& slots, const Job& job, const Watcher& watch) const;

    std::map<std::string, size_t> m_slots;
    std::vector<std::string> m_names;
    Values m_constants; ///< by slot; None where a run computes the value
    std::vector<size_t> m_writtenConstants;
    /// The slot of each buffer that a mutation replaces, and the index of that output.
    std::vector<std::pair<size_t, size_t>> m_mutations;
    std::vector<Operand> m_inputs;
    std::vector<bool> m_writtenInputs;
    std::vector<Operand> m_outputs;
    std::vector<Step> m_steps;
    WeightPager m_pager;
};

/// Resets LibTorch's CPU generator to a fixed seed, so that random operators are reproducible.
void reseed();

} // namespace bitpress
