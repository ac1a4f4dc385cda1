#pragma once

// An encoder-decoder's samples: each source, with the tokens that the teacher writes for it.

#include "engine/data/samples.h"

namespace bitpress {

/// How many of the written tokens are scored, since each one's scores take up to a megabyte.
constexpr int64_t mostScoredTokens = 128;

/// The spec for reading the sources, which has only the encoder's inputs; any other model's own.
InputSpec sourceSpecOf(InputSpec inputSpec);
/// Adds the decoder's inputs to a dataset that was read with that spec, if the model has any.
std::shared_ptr<const Dataset> withDecoderInputs(std::shared_ptr<const Dataset> sources,
                                                 const InputSpec& inputSpec);

/// An encoder-decoder's scores for a batch, followed by the texts that it writes itself.
std::vector<Tensor> scoresAndTexts(Decoder& decoder, const Batch& batch, const Job& job);

} // namespace bitpress
