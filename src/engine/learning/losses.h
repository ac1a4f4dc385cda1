#pragma once

#include "engine/data/samples.h"
#include "engine/runtime/aten.h"

namespace bitpress {

/// How far a student's outputs are from the teacher's, in about the points of a verdict: the KL
/// divergence for tokens and classes, and the squared error over the teacher's spread.
class OutputLoss {
public:
    /// `examples` are the teacher's outputs for some batches, which give each output's spread.
    OutputLoss(TaskSpec task, const std::vector<std::vector<at::Tensor>>& examples);

    /// A scalar. Outputs of integers, and those whose size depends on the data, do not count.
    at::Tensor operator()(const std::vector<at::Tensor>& expected,
                          const std::vector<at::Tensor>& actual, const Batch& batch) const;

private:
    TaskSpec m_task;
    /// For each output, the mean squared distance of its values from their mean over the samples.
    std::vector<double> m_spreads;
};

/// The squared error of a value inside the model, over its mean square. Tokens count alike whatever
/// their size, since a norm follows, and some are thousands of times as large as the others.
at::Tensor featureLoss(const at::Tensor& expected, const at::Tensor& actual, const Batch& batch);

} // namespace bitpress
