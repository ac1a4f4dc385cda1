"""A large checkpoint is captured from a file. Here small ones count as large."""

from pathlib import Path

import pytest
import torch
import transformers
from generating_models import save_generating


@pytest.mark.parametrize("name", ["gemma", "t5"])
def test_a_paged_model_equals_the_one_that_transformers_loads(name, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "src/bridge")
    from bitpress_bridge import paged_weights, transformers_loader

    model = save_generating(name, tmp_path).bfloat16()
    (tmp_path / "model.safetensors").unlink()
    model.generation_config.repetition_penalty = 1.5
    model.save_pretrained(tmp_path, max_shard_size="20KB")
    monkeypatch.setattr(paged_weights, "LARGEST_UNPAGED_CHECKPOINT", 0)
    config = transformers.AutoConfig.from_pretrained(tmp_path)
    paged, unused = transformers_loader.load_whole_model(
        tmp_path, config, None, tmp_path, trust_code=False
    )
    plain = type(model).from_pretrained(tmp_path, dtype=torch.float32)

    def tensors_of(module):
        return dict(module.named_parameters()) | dict(module.named_buffers())

    torch.testing.assert_close(tensors_of(paged), tensors_of(plain), rtol=0, atol=0)
    assert (unused, paged.generation_config.repetition_penalty) == ([], 1.5)
    assert not any(weight.untyped_storage().resizable() for weight in paged.parameters())
