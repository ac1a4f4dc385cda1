#include "engine/learning/optimizer.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <ATen/ops/scalar_tensor.h>
#include <c10/core/GradMode.h>
#include <torch/csrc/autograd/autograd.h>

#include <cmath>

namespace bitpress {
namespace {

constexpr double meanDecay = 0.9;
constexpr double squareDecay = 0.99;
constexpr double shareOfWarmUp = 0.05;
constexpr double backOffFactor = 3;

double rateFor(Learnable::Kind kind, const Optimizer::Rates& rates)
{
    switch (kind) {
    case Learnable::Kind::Quantized:
        return rates.scales;
    case Learnable::Kind::Range:
        return rates.ranges;
    case Learnable::Kind::Vector:
        return rates.vectors;
    default:
        return rates.matrices;
    }
}

} // namespace

Optimizer::Rates Optimizer::Rates::forSteps(int64_t steps) const
{
    const double pace = std::sqrt(400 / static_cast<double>(std::max<int64_t>(steps, 100)));
    return {codes * pace, scales * pace, ranges * pace, vectors * pace, matrices * pace};
}

Optimizer::Optimizer(Student& student, const std::set<std::string>& names, const Rates& rates)
{
    for (const std::string& name : names) {
        Learnable& learnable = student.learnables().at(name);
        if (const double rate = rateFor(learnable.kind, rates);
            rate > 0 && learnable.unit.defined()) {
            m_variables.push_back({name, &learnable, rate});
        }
        if (rates.codes > 0 && learnable.steps.defined() && learnable.mayChangeCodes) {
            const double rate = rates.codes * learnable.grid.codeSet().meanGap() /
                                (learnable.grid.isCoarse() ? 2 : 1);
            m_variables.push_back(
                {name + Student::stepsSuffix, &learnable, rate, learnable.steps.to(at::kFloat)});
        }
    }
    for (Variable& variable : m_variables) {
        at::Tensor& leaf = variable.leaf();
        variable.mean = leaf.new_zeros(leaf.sizes(), at::kFloat);
        variable.squares = variable.mean.clone();
        leaf = variable.mean.add(leaf).requires_grad_(); // a copy, since snapshots share the old
    }
}

Optimizer::~Optimizer()
{
    for (const Variable& variable : m_variables) {
        const at::Tensor plain = variable.leaf().detach();
        variable.leaf() = variable.latent.defined() ? plain.to(at::kChar) : plain;
    }
}

void Optimizer::step(double progress)
{
    const c10::NoGradGuard noGradients;
    ++m_steps;
    const double factor = std::min((progress / shareOfWarmUp) + 0.05, 1 - progress) *
                          std::sqrt(1 - std::pow(squareDecay, m_steps)) /
                          (1 - std::pow(meanDecay, m_steps)) / std::pow(backOffFactor, m_backOffs);
    for (const Variable& variable : m_variables) {
        const at::Tensor& leaf = variable.leaf();
        const at::Tensor gradient = std::exchange(leaf.mutable_grad(), {});
        if (!gradient.defined()) {
            continue;
        }
        gradient.nan_to_num_(0, 0, 0);
        variable.mean.lerp_(gradient, 1 - meanDecay);
        variable.squares.mul_(squareDecay).addcmul_(gradient, gradient, 1 - squareDecay);
        const at::Tensor spread = variable.squares.clamp_min(1e-36).sqrt_();
        const Learnable& owner = *variable.owner;
        if (variable.latent.defined()) {
            variable.latent.addcdiv_(variable.mean, spread, -factor * variable.rate);
            leaf.copy_(owner.nearestSteps(variable.latent));
            continue;
        }
        leaf.addcmul_(variable.mean.div(spread), owner.unit, -factor * variable.rate);
        if (owner.least.defined()) {
            leaf.clamp_(owner.least, owner.most);
        }
    }
}

void Optimizer::backOff(const Student::Snapshot& earlier)
{
    const c10::NoGradGuard noGradients;
    ++m_backOffs;
    for (const Variable& variable : m_variables) {
        variable.leaf().copy_(earlier.at(variable.name));
        variable.mean.zero_();
        if (variable.latent.defined()) {
            variable.latent.copy_(variable.leaf());
        }
    }
}

Student::Snapshot Optimizer::state() const
{
    Student::Snapshot state{{"steps", at::scalar_tensor(m_steps, at::kLong)},
                            {"back-offs", at::scalar_tensor(m_backOffs, at::kLong)}};
    for (const Variable& variable : m_variables) {
        state[variable.name + ":mean"] = variable.mean;
        state[variable.name + ":squares"] = variable.squares;
        if (variable.latent.defined()) {
            state[variable.name] = variable.latent;
        }
    }
    return state;
}

void Optimizer::restore(const Student::Snapshot& state)
{
    if (state.empty()) {
        return;
    }
    for (const auto& [name, tensor] : this->state()) {
        tensor.copy_(state.at(name));
    }
    m_steps = state.at("steps").item().toLong();
    m_backOffs = state.at("back-offs").item().toLong();
}

void backpropagate(const std::vector<at::Tensor>& roots, const std::vector<at::Tensor>& seeds)
{
    if (roots.empty() || !roots[0].requires_grad()) {
        return;
    }
    try {
        torch::autograd::backward(roots, seeds);
    } catch (const c10::Error& error) {
        throw workError(msg("Gradients cannot flow through this model: %1")
                            .with(firstLine(error.what_without_backtrace())),
                        {}, error.what_without_backtrace());
    }
}

} // namespace bitpress
