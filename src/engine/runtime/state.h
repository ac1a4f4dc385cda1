#pragma once

// A model that updates its buffers, such as a streaming convolution, keeps state between calls.

#include "engine/graph/signature.h"

namespace bitpress {

/// A buffer or an input that a call changes.
struct Update {
    std::string value;
    /// The value that holds its new content once the graph has run; `value` if written in place.
    std::string next;
};

/// In the order of the weights, and then of the inputs.
std::vector<Update> updatesOf(const Model& model);

/// `signatureOf`, with `Signature::state`, which takes the operators' schemas to find.
Signature signatureWithState(const Model& model);

/// Splits a runner's inputs into calls of `count` tensors, in the order to run them. The first
/// `count` are the last call; any others are its history, the oldest first.
std::vector<std::vector<Tensor>> callsIn(const std::vector<Tensor>& inputs, size_t count);

} // namespace bitpress
