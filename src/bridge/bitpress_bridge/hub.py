"""Downloads from the Hugging Face hub, into the hub client's own cache."""

import glob
import io
import time
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from huggingface_hub.errors import RepositoryNotFoundError, RevisionNotFoundError
from tqdm import tqdm

from .protocol import Refusal, report

# Many repositories hold the same weights several times, so the formats are tried in turn.
WEIGHT_PATTERNS = ("*.safetensors", "*pytorch_model*.bin", "adapter_model.bin")
USUAL_ONNX_FILES = ("model.onnx", "onnx/model.onnx")
# Configurations, vocabularies, and code, which is only ever run with the user's consent.
OTHER_PATTERNS = (
    *("*.json", "*.txt", "*.py", "*.jinja"),
    *("*.model", "*.spm", "*.codes", "*.bpe", "*.vocab", "*.tiktoken"),
)
# sentence-transformers' steps, such as "2_Dense", whose weights may be in another format.
STEP_FOLDERS = "[0-9]*/*"
# Other subfolders hold conversions for other runtimes.
OTHER_FOLDERS = "[!0-9]*/*"
SECONDS_BETWEEN_REPORTS = 0.1


class Progress(tqdm):  # type: ignore[misc]
    """The client makes several bars; those that count bytes of a known total are passed on."""

    reported_at = 0.0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.counts_transfer = str(kwargs.pop("name", "")).endswith("transfer")
        super().__init__(*args, **kwargs | {"file": io.StringIO(), "disable": False})

    def update(self, n: float | None = 1) -> None:
        super().update(n)
        due = time.monotonic() > Progress.reported_at + SECONDS_BETWEEN_REPORTS
        if due and self.unit == "B" and self.total and not self.counts_transfer:
            Progress.reported_at = time.monotonic()
            report("downloading", int(min(self.n, self.total)), int(self.total))


def download(name: str, *, offline: bool) -> Path:
    """The repository's folder, or the ONNX file if the name goes on with one."""
    path, _, revision = name.partition("@")
    parts = path.split("/", 2)

    def snapshot(*patterns: str, ignored: str | None = None) -> Path:
        return Path(
            snapshot_download(
                "/".join(parts[:2]),
                revision=revision or None,
                allow_patterns=list(patterns),
                ignore_patterns=ignored,
                local_files_only=offline,
                tqdm_class=Progress,
            )
        )

    def with_data(file: str) -> Path:
        return snapshot(glob.escape(file) + "*") / file

    def repository(*patterns: str) -> Path:
        return snapshot(*OTHER_PATTERNS, STEP_FOLDERS, *patterns, ignored=OTHER_FOLDERS)

    if len(parts) > 2:
        repository()
        if not parts[2].endswith(".onnx") or not (file := with_data(parts[2])).is_file():
            raise FileNotFoundError(f"the repository has no ONNX file {parts[2]}")
        return file
    for pattern in WEIGHT_PATTERNS:
        if any((folder := repository(pattern)).glob(pattern)):
            return folder
    if any(with_data(file).is_file() for file in USUAL_ONNX_FILES):
        return folder
    if any(repository("*.onnx", "*.onnx?data").glob("*.onnx")):
        return folder
    raise FileNotFoundError(
        f"{name} has no PyTorch weights and no model.onnx. Name an ONNX file as {path}/PATH.onnx"
    )


def fetch(name: str) -> dict[str, str | bool]:
    try:
        return {"path": str(download(name, offline=False)), "offline": False}
    except RepositoryNotFoundError as error:
        raise Refusal("hub_unavailable", f"{name} does not exist, or needs a login.") from error
    except RevisionNotFoundError as error:
        raise Refusal("hub_unavailable", f"{name} names a revision that does not exist.") from error
    except Exception as error:
        try:
            return {"path": str(download(name, offline=True)), "offline": True}
        except Exception:
            raise Refusal("hub_unavailable", error) from error
