"""Decodes with a generating bundle's ONNX files on ONNX Runtime, apart from Bitpress's own loop."""

import json

import numpy as np
from judge import onnx_session


class OnnxDecoder:
    def __init__(self, bundle, threads=0, files=None):
        files = (
            files or json.loads((bundle / "compression_metadata.json").read_text())["model_files"]
        )
        self.decoder, *rest = (onnx_session(bundle / name, threads=threads) for name in files)
        self.encoder = rest[0] if rest else None
        self.ports = {port.name: port.shape for port in self.decoder.get_inputs()}
        self.outputs = [port.name for port in self.decoder.get_outputs()]

    def start(self, batch, source=None):
        feed = {
            name: np.zeros(
                (batch, *(s if isinstance(s, int) else 0 for s in shape[1:])), np.float32
            )
            for name, shape in self.ports.items()
            if name.startswith("past_key_values")
        }
        feed["attention_mask"] = np.zeros((batch, 0), np.int64)
        if self.encoder:
            feed["encoder_hidden_states"] = self.encoder.run(None, source)[0]
            feed["encoder_attention_mask"] = source.get("attention_mask")
        return feed

    def step(self, feed, ids, mask=None):
        """Gives the logits, and extends the cache in `feed`."""
        goes_on = feed["attention_mask"].shape[1] > 0
        mask = np.hstack([feed["attention_mask"], np.ones_like(ids) if mask is None else mask])
        positions = np.maximum(mask.cumsum(1) - 1, 0)[:, -ids.shape[1] :]
        feed |= {"input_ids": ids, "attention_mask": mask, "position_ids": positions}
        feed["use_cache_branch"] = np.array([goes_on])
        logits, *presents = self.decoder.run(None, {name: feed[name] for name in self.ports})
        for name, value in zip(self.outputs[1:], presents, strict=True):
            if not (goes_on and ".encoder." in name):
                feed[name.replace("present", "past_key_values")] = value
        return logits

    def score(self, ids):
        return self.step(self.start(len(ids)), ids)


def divergences(expected, actual):
    """The KL divergence at each position, from torch's logits to an array's."""
    before = expected.double().log_softmax(-1)
    after = before.new_tensor(actual).log_softmax(-1)
    return (before.exp() * (before - after)).sum(-1).flatten()


def new_tokens(model, inputs, most, **options):
    """transformers' greedy choices for each row, up to and with its end token."""
    options |= {"max_new_tokens": most, "do_sample": False, "num_beams": 1}
    written = model.generate(**inputs, **options, return_dict_in_generate=True, output_scores=True)
    ends = np.atleast_1d(model.generation_config.eos_token_id)
    rows = written["sequences"][:, -len(written["scores"]) :].tolist()
    return [row[: next((i + 1 for i, t in enumerate(row) if t in ends), None)] for row in rows]
