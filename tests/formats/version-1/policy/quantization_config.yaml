batch_size: 8
calibration_steps: 32
checkpoint_path: "/tmp/example/policy.pt2"
data:
  evaluation_share: 0.25
executorch:
  max_batch_size: 32
  max_length: 512
format: "pt2"
layout: "standard"
observer:
  method: "cubic"
onnx:
  opset: 17
  standard_operators_only: false
preparation:
  fold_batch_norm: true
reduce_range: true
repair:
  - "bias_correction"
  - "norm_smoothing"
  - "equalization"
  - "smoothquant"
  - "safe_scales"
seed: 0
targets:
  - exclude:
      []
    group_size: 32
    module_path: ""
    pruning:
      []
    scheme: "int8_static"
version: 1
workflow: "pt2e"
