#pragma once

// Private to runtime/: sessions of ONNX Runtime, and the values that they take and give.

#include "engine/core/job.h"
#include "engine/graph/signature.h"

#include <onnx/onnx_pb.h>
#include <onnxruntime_cxx_api.h>

namespace bitpress {

Ort::Env& onnxEnvironment();
/// Throws Ort::Exception if the runtime refuses the model.
Ort::Session sessionOf(const onnx::ModelProto& model, const Ort::SessionOptions& options);

/// As a TensorProto::DataType.
int elementTypeOf(const Ort::ConstTensorTypeAndShapeInfo& info);
/// The form in which `runOnnx` gives a value of this type.
OutputForm formOf(const Ort::TypeInfo& type);

/// The ONNX types of the inputs that are carried in another, by name.
using CarriedInputs = std::map<std::string, int>;
CarriedInputs carriedInputsOf(const Ort::Session& session);

/// Runs a session, with each value in the type of `carrierOfOnnx`. A sequence of maps, which is how
/// scikit-learn's files give probabilities, comes back as [maps, keys], and a sequence of tensors
/// as one vector. `inputs` has a tensor for each of the first of `names`. Throws Ort::Exception.
std::vector<Tensor> runOnnx(Ort::Session& session, const CarriedInputs& carried,
                            const std::vector<std::string>& names,
                            const std::vector<Tensor>& inputs,
                            const std::vector<std::string>& wanted, const Job& job);

} // namespace bitpress
