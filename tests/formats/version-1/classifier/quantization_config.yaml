batch_size: 6
calibration_steps: 4
checkpoint_path: "/tmp/example/classifier.pt2"
data:
  evaluation_share: 0.5
  label_column: "c"
  labels:
    rot: "red"
  max_length: 32
  pair_column: "b"
  preprocessing:
    bgr: true
    crop_rounds_down: false
    interpolation: "bilinear"
    mean:
      - 0.0
    resampler: "pillow"
    resize:
      - 4
      - 4
    scale: 0.00392156862745098
    std:
      - 1.0
  text_column: "a"
executorch:
  max_batch_size: 4
  max_length: 64
format: "onnx"
layout: "standard"
observer:
  method: "percentile"
  percentile: 99.9
onnx:
  opset: 16
  standard_operators_only: false
preparation:
  fold_batch_norm: true
reduce_range: true
repair:
  - "bias_correction"
seed: 7
targets:
  - backend: "onnxruntime"
    exclude:
      []
    group_size: 32
    module_path: "0"
    preparation:
      fold_batch_norm: true
    pruning:
      - amount: 0.25
        method: "structured"
        multiple: 2
        norm: 2.0
        only_removable: false
    scheme: "int8_static"
  - exclude:
      - "1.2"
    group_size: 16
    module_path: "1"
    pruning:
      - amount: 0.1
        method: "magnitude"
    scheme: "int4_weight_only"
version: 1
workflow: "pt2e"
