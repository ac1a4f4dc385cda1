"""Downloads from the Hugging Face hub, into the hub client's own cache."""

from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import RepositoryNotFoundError

from .protocol import Refusal

# Many repositories hold the same weights several times, so the formats are tried in turn.
WEIGHT_PATTERNS = ("*.safetensors", "pytorch_model*.bin")


def download(name: str, *, offline: bool) -> Path:
    for pattern in WEIGHT_PATTERNS:
        folder = Path(
            snapshot_download(
                name,
                allow_patterns=["*.json", pattern],
                ignore_patterns=["*/*"],
                local_files_only=offline,
            )
        )
        if any(folder.glob(pattern)):
            return folder
    raise FileNotFoundError(f"{name} has no PyTorch weights")


def fetch(name: str) -> dict[str, str | bool]:
    try:
        return {"folder": str(download(name, offline=False)), "offline": False}
    except RepositoryNotFoundError as error:
        raise Refusal("hub_unavailable", f"{name} does not exist, or needs a login.") from error
    except Exception as error:
        try:
            return {"folder": str(download(name, offline=True)), "offline": True}
        except Exception:
            raise Refusal("hub_unavailable", error) from error
