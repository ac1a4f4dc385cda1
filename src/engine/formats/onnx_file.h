#pragma once

#include "engine/core/tensor.h"

#include <optional>
#include <string>
#include <vector>

namespace bitpress {

/// The keys of Bitpress's ONNX metadata.
namespace onnxKeys {
/// The model's guards, one per line.
constexpr const char* guards = "bitpress_guards";
/// A version of ONNX Runtime, such as "1.12".
constexpr const char* oldestRuntime = "bitpress_oldest_onnxruntime";
/// Present if the inputs have no batch axis.
constexpr const char* wholeCalls = "bitpress_whole_calls";
/// The inputs that the model updates, one per line. Each has an output, named by `nextValueOf`.
constexpr const char* updatedInputs = "bitpress_updated_inputs";
/// The axes whose length depends on the inputs' values, if a source has named them: one line with
/// the output's number, the axis's and a name for each.
constexpr const char* countedAxes = "bitpress_counted_axes";
} // namespace onnxKeys

inline std::string nextValueOf(const std::string& input)
{
    return "next_" + input;
}

/// Ends the name of an output's axis whose length depends on the inputs' values.
constexpr std::string_view countSuffix = "_count";

/// Convert between DType and ONNX's TensorProto::DataType.
int onnxTypeOf(DType dtype);
std::optional<DType> dtypeOfOnnx(int type);

/// The type in which the engine carries a tensor of an ONNX type: its own, or else a wider one,
/// such as int32 for uint16. Texts are carried as hashes, which can only be compared.
DType carrierOfOnnx(int type);

/// Where Bitpress writes the weights of a model that is too large for one file.
std::filesystem::path externalDataOf(const std::filesystem::path& model);

/// Optimum's names for an encoder-decoder's files.
constexpr const char* onnxEncoderFile = "encoder_model.onnx";
constexpr const char* onnxDecoderFile = "decoder_model_merged.onnx";
/// The decoder's input that is false at the first step, when it has no cache yet.
constexpr const char* cacheBranchInput = "use_cache_branch";

/// The model's file, followed by its encoder's if it is a decoder.
std::vector<std::filesystem::path> graphFilesOf(const std::filesystem::path& model);

} // namespace bitpress
