"""Keeps a large checkpoint's float32 weights in a file while its model is captured."""

import mmap
import tempfile
import threading
import time
from pathlib import Path

import torch
from safetensors import safe_open

LARGEST_UNPAGED_CHECKPOINT = 600 << 20  # bytes
SECONDS_BETWEEN_RELEASES = 0.02  # in which a forward pass reads about 200 MB


def shards_in(folder: Path) -> list[Path]:
    """Only those that transformers itself would read."""
    whole = folder / "model.safetensors"
    return [whole] if whole.exists() else sorted(folder.glob("model-*-of-*.safetensors"))


def keep_releasing(mapping: mmap.mmap) -> None:
    """The mapping is shared, so that nothing is lost of a weight that was changed."""
    while True:
        mapping.madvise(mmap.MADV_DONTNEED)
        time.sleep(SECONDS_BETWEEN_RELEASES)


def paged_weights(folder: Path, scratch: Path) -> dict[str, torch.Tensor] | None:
    """None if the checkpoint is small, or not in safetensors."""
    shards = shards_in(folder)
    if sum(shard.stat().st_size for shard in shards) <= LARGEST_UNPAGED_CHECKPOINT:
        return None
    places = {}
    with tempfile.TemporaryFile(dir=scratch) as file:
        for shard in shards:
            with safe_open(shard, "pt") as stored:
                names = list(stored.keys())
            for name in names:
                with safe_open(shard, "pt") as stored:  # anew, since it keeps what it has read
                    tensor = stored.get_tensor(name)
                tensor = tensor.float() if tensor.is_floating_point() else tensor
                places[name] = file.tell(), tensor.to("meta")
                file.write(tensor.numpy())
                file.write(bytes(mmap.PAGESIZE - file.tell() % mmap.PAGESIZE))
        file.flush()
        mapping = mmap.mmap(file.fileno(), 0)
    threading.Thread(target=keep_releasing, args=(mapping,), daemon=True).start()
    return {
        name: torch.frombuffer(mapping, dtype=form.dtype, count=form.numel(), offset=start).view(
            form.shape
        )
        if form.numel()
        else torch.empty(form.shape, dtype=form.dtype)
        for name, (start, form) in places.items()
    }
