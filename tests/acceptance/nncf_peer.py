"""Quantizes an ONNX file with NNCF's full bias correction, in NNCF's environment.

nncf_peer.py FLOAT.onnx SAMPLES.npy RESULT.onnx
"""

import sys

import nncf
import numpy as np
import onnx


def main(source, samples, result):
    model = onnx.load(source)
    feeds = [{model.graph.input[0].name: sample[None]} for sample in np.load(samples)]
    quantized = nncf.quantize(
        model,
        nncf.Dataset(feeds),
        preset=nncf.QuantizationPreset.MIXED,
        subset_size=len(feeds),
        fast_bias_correction=False,
    )
    onnx.save(quantized, result)


if __name__ == "__main__":
    main(*sys.argv[1:])
