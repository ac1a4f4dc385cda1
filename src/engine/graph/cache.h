#pragma once

// A generating model is one graph, which scores whole sequences like any other model. Two kinds of
// node mark where its key-value cache enters and leaves, so that it can be cut into the graphs that
// decode a step at a time; see runtime/step_graphs.h. The names are Optimum's.

#include "engine/graph/model.h"

namespace bitpress {
namespace cache {

/// (like, name, size) gives zeros of that size, with the batch size of `like`, and no tokens.
constexpr const char* past = "cache.past.default";
/// (self, name) gives `self`, and names a value at which a graph may begin or end.
constexpr const char* cut = "cache.cut.default";

constexpr std::string_view pastPrefix = "past_key_values.";
constexpr std::string_view presentPrefix = "present.";
constexpr const char* encoderOutput = "last_hidden_state";
constexpr const char* encoderStates = "encoder_hidden_states";
constexpr const char* encoderMask = "encoder_attention_mask";
/// The inputs of an encoder-decoder's whole graph that follow those of its encoder.
constexpr const char* decoderIds = "decoder_input_ids";
constexpr const char* decoderMask = "decoder_attention_mask";

/// "past_key_values.0.key" for "present.0.key".
std::string pastOf(const std::string& present);
/// Whether the keys or values are the encoder's, which stay the same from step to step.
bool isOfEncoder(const std::string& name);

} // namespace cache

/// The names of a graph's inputs or outputs, each with its value.
using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// Gives the model these flat inputs and outputs, and no guards.
void setPorts(Model& model, const NamedValues& inputs, const NamedValues& outputs);

/// Turns the last inputs of a captured model into the marks `pasts`, and its last outputs into the
/// marks `cuts`. Throws std::logic_error if the ports do not fit.
void markCache(Model& model, const std::vector<std::string>& pasts,
               const std::vector<std::string>& cuts);

/// Whether the graph has the marks.
bool hasCache(const Graph& graph);
/// Whether the model is a step that was cut from such a graph.
bool takesCache(const Model& model);

} // namespace bitpress
