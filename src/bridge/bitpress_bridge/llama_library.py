"""Finds llama.cpp's shared library, and declares the few functions of it that Bitpress calls."""

from __future__ import annotations

import ctypes
import ctypes.util
import shutil
import sys
from ctypes import c_bool, c_char_p, c_int32, c_size_t, c_uint32, c_void_p
from pathlib import Path

from .protocol import Refusal

ERROR_LEVEL = 4
Logger = ctypes.CFUNCTYPE(None, c_int32, c_char_p, c_void_p)


class Settings(ctypes.Structure):
    """Those of a model or a context. Their fields change from build to build, so they pass through
    unread, with room to spare. A context's have always begun with its length.
    """

    _fields_ = (("context_length", c_uint32), ("rest", ctypes.c_uint64 * 127))


class Batch(ctypes.Structure):
    _fields_ = (
        ("count", c_int32),
        *((name, c_void_p) for name in ("tokens", "embeddings", "positions", "n_ids", "ids")),
        ("wants_scores", c_void_p),
    )


# The type of each function's result, and then those of its arguments.
FUNCTIONS = {
    "ggml_version": (c_char_p,),
    "ggml_backend_reg_count": (c_size_t,),
    "ggml_backend_load_all_from_path": (None, c_char_p),
    "llama_backend_init": (None,),
    "llama_log_set": (None, Logger, c_void_p),
    "llama_print_system_info": (c_char_p,),
    "llama_model_default_params": (Settings,),
    "llama_model_load_from_file": (c_void_p, c_char_p, Settings),
    "llama_model_free": (None, c_void_p),
    "llama_model_get_vocab": (c_void_p, c_void_p),
    "llama_model_n_ctx_train": (c_int32, c_void_p),
    "llama_vocab_n_tokens": (c_int32, c_void_p),
    "llama_tokenize": (c_int32, c_void_p, c_char_p, c_int32, c_void_p, c_int32, c_bool, c_bool),
    "llama_context_default_params": (Settings,),
    "llama_init_from_model": (c_void_p, c_void_p, Settings),
    "llama_free": (None, c_void_p),
    "llama_set_n_threads": (None, c_void_p, c_int32, c_int32),
    "llama_get_memory": (c_void_p, c_void_p),
    "llama_memory_seq_rm": (c_bool, c_void_p, c_int32, c_int32, c_int32),
    "llama_decode": (c_int32, c_void_p, Batch),
    "llama_get_logits": (ctypes.POINTER(ctypes.c_float), c_void_p),
}

errors: list[str] = []


@Logger  # type: ignore[untyped-decorator]
def keep_errors(level: int, text: bytes, _: int) -> None:
    if level == ERROR_LEVEL:
        errors.append(text.decode(errors="replace").strip())


def find() -> str | None:
    """The user's own build comes first, since it suits this processor."""
    programs = filter(None, map(shutil.which, ("llama-cli", "llama-server")))
    folders = [Path(program).resolve().parent for program in programs]
    folders += [folder.parent / name for folder in folders for name in ("lib", "lib64")]
    folders.append(Path(sys.prefix, "programs", "lib"))
    names = ("libllama.so*", "libllama.dylib")
    files = (file for folder in folders for name in names for file in sorted(folder.glob(name)))
    return next(map(str, files), None) or ctypes.util.find_library("llama")


def load() -> ctypes.CDLL:
    if (file := find()) is None:
        raise Refusal("no_llama_cpp", "libllama")
    try:
        library = ctypes.CDLL(file)
        for name, (result, *arguments) in FUNCTIONS.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        raise Refusal("no_llama_cpp", str(error)) from error
    library.llama_log_set(keep_errors, None)
    if library.ggml_backend_reg_count() == 0:  # its makers' builds choose their kernels at run time
        library.ggml_backend_load_all_from_path(bytes(Path(file).parent))
    library.llama_backend_init()
    return library
