"""optimum_generate.py BUNDLE INPUTS.npz COUNT prints, as JSON, the rows that Optimum generates.

It runs in Optimum's own environment, which has an older transformers.
"""

import json
import sys

import numpy as np
import torch
import transformers
from optimum import onnxruntime as optimum


def main(bundle, file, count):
    config = transformers.AutoConfig.from_pretrained(bundle)
    inputs = {name: torch.tensor(array) for name, array in np.load(file).items()}
    if "input_features" in inputs:
        transformers.AutoProcessor.from_pretrained(bundle)
        kind = optimum.ORTModelForSpeechSeq2Seq
    else:
        transformers.AutoTokenizer.from_pretrained(bundle)
        kind = (
            optimum.ORTModelForSeq2SeqLM
            if config.is_encoder_decoder
            else optimum.ORTModelForCausalLM
        )
    written = kind.from_pretrained(bundle).generate(
        **inputs, max_new_tokens=int(count), do_sample=False
    )
    print(json.dumps(written.tolist()))


if __name__ == "__main__":
    main(*sys.argv[1:])
