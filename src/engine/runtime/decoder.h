#pragma once

#include "engine/graph/signature.h"
#include "engine/runtime/runner.h"

#include <memory>

namespace bitpress {

/// A generating model's graphs on some runtime. As a `Runner` it scores whole sequences, with the
/// inputs of the model's whole graph; see graph/cache.h.
class Decoder : public Runner {
public:
    struct Part {
        std::unique_ptr<Runner> runner;
        Signature signature;
    };

    /// What the next step reads, by input name. A copy goes on independently, and costs little.
    using Cache = std::map<std::string, Tensor>;

    /// Throws an input error if the step has an input that a decoder is not known to take.
    Decoder(Part step, std::optional<Part> encoder);

    Signature signature() const;
    const Signature& stepSignature() const { return m_step.signature; }

    /// Runs the encoder, if there is one, on the first of `inputs`.
    Cache start(const std::vector<Tensor>& inputs, const Job& job);
    /// Takes [batch, tokens] and their mask, extends the cache, and gives each token's scores.
    Tensor step(Cache& states, const Tensor& tokens, const Tensor& mask, const Job& job);

    /// Leaves only these texts of the batch.
    static void keepRows(Cache& states, const std::vector<int64_t>& rows);

    /// Times an answer: the sample's first tokens as the prompt, and then its next ones singly.
    AnswerTime timeAnswer(const std::vector<Tensor>& inputs, const Job& job);

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    Decoder* decoder() override { return this; }
    void parkThreads(const Job& job) override { m_step.runner->parkThreads(job); }
    std::string runtimeName() const override { return m_step.runner->runtimeName(); }
    int threads() const override { return m_step.runner->threads(); }
    std::string device() const override { return m_step.runner->device(); }
    bool runsApart() const override { return m_step.runner->runsApart(); }
    bool choosesPrecision() const override { return m_step.runner->choosesPrecision(); }
    bool simulates() const override { return m_step.runner->simulates(); }

private:
    std::vector<Tensor> encodersInputs(const std::vector<Tensor>& inputs) const;
    /// Adds the tokens and their mask to `states`, and gives the step's inputs.
    std::vector<Tensor> stepsInputs(Cache& states, const Tensor& tokens, const Tensor& mask) const;

    Part m_step;
    std::optional<Part> m_encoder;
};

/// Gives a runner's outputs by way of its cache, if it has one, so that a check covers both kinds
/// of step: the last `cachedSteps` tokens are fed singly.
class Stepwise : public Runner {
public:
    static constexpr int64_t cachedSteps = 4;

    explicit Stepwise(Runner& runner) : m_runner(runner) {}

    std::vector<Tensor> run(const std::vector<Tensor>& inputs, const Job& job) override;
    std::string runtimeName() const override { return m_runner.runtimeName(); }
    bool choosesPrecision() const override { return m_runner.choosesPrecision(); }

private:
    Runner& m_runner;
};

} // namespace bitpress
