"""Runs this bundle's model on its probe inputs. Needs numpy and onnxruntime.

model_card.json says how images are prepared and what the classes are called.
On a processor with Intel AMX, use onnxruntime 1.25 or newer: 1.22 to 1.24 multiply int8 wrongly.
If the model keeps state, pass each output "next_state_…" as "state_…" to the next call.
"""

import json
from pathlib import Path

import numpy as np
import onnxruntime

bundle = Path(__file__).parent
metadata = json.loads((bundle / "compression_metadata.json").read_text(encoding="utf-8"))
session = onnxruntime.InferenceSession(str(bundle / metadata["model_file"]))

probe = np.load(bundle / "probe.npz")
inputs = {name: probe[f"input_{i}"] for i, name in enumerate(metadata["input_keys"])}
outputs = session.run(metadata["output_keys"], inputs)
for name, output in zip(metadata["output_keys"], outputs, strict=True):
    print(name, output.shape)
