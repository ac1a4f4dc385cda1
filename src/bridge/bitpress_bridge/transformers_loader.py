"""Hugging Face models. The class that the config names decides the task."""

import importlib
from pathlib import Path
from typing import Any

import torch
import transformers

from .generation_settings import make_generating
from .loaded import Loaded, some
from .paged_weights import paged_weights
from .protocol import Refusal

# By the end of the class's name. A masked language model scores every token, too.
TASKS = {
    "ForSequenceClassification": "classification",
    "ForImageClassification": "classification",
    "ForImageClassificationWithTeacher": "classification",
    "ForTokenClassification": "token_classification",
    "ForMaskedLM": "token_classification",
    "ForQuestionAnswering": "question_answering",
    "ForObjectDetection": "detection",
    "ForSemanticSegmentation": "segmentation",
    "ForCTC": "speech",
    "ForConditionalGeneration": "translation",
    "MTModel": "translation",
    "ForCausalLM": "language_model",
    "LMHeadModel": "language_model",
    "Model": "embedding",
}
INPUT_MODULES = {
    "input_ids": "transformers_text",
    "pixel_values": "transformers_images",
    "input_values": "transformers_audio",
    "input_features": "transformers_audio",
}
ONLY_FOR_TRAINING = ("num_batches_tracked", "masked_spec_embed")
TASKS_WITH_CLASSES = ("classification", "token_classification", "detection", "segmentation")


def task_of(class_name: str, config: Any) -> str:
    task = next((task for end, task in TASKS.items() if class_name.endswith(end)), "other")
    if task == "classification" and (config.num_labels == 1 or config.problem_type == "regression"):
        return "regression"
    has_several_answers = config.problem_type == "multi_label_classification"
    return "other" if task == "classification" and has_several_answers else task


def model_class(config: Any, *, trust_code: bool) -> Any:
    name = (config.architectures or [""])[0]
    for auto_class, reference in getattr(config, "auto_map", {}).items():
        if trust_code and isinstance(reference, str) and reference.endswith(f".{name}"):
            return getattr(transformers, auto_class)
    if not name:
        return transformers.AutoModel
    found = getattr(transformers, name, None)
    if not (isinstance(found, type) and issubclass(found, transformers.PreTrainedModel)):
        cause = f"transformers {transformers.__version__} has no model class {name}."
        raise Refusal("unusable_model", cause)
    return found


def load_whole_model(
    folder: Path, config: Any, adapter: Any, scratch: Path, *, trust_code: bool
) -> tuple[Any, list[str]]:
    """The model, and the names of the stored weights that it does not use."""
    old = transformers.__version__.startswith("4.")
    own = model_class(config, trust_code=trust_code)
    chosen = (adapter and adapter.model_class()) or own
    paged = None if trust_code else paged_weights(folder, scratch)
    model, loading = chosen.from_pretrained(
        None if paged else folder,
        **({"state_dict": paged} if paged else {}),
        config=config,
        ignore_mismatched_sizes=adapter is not None,
        trust_remote_code=trust_code,
        output_loading_info=True,
        **{"torch_dtype" if old else "dtype": torch.float32},
    )
    if paged and (folder / "generation_config.json").exists():
        model.generation_config = transformers.GenerationConfig.from_pretrained(folder)
    # transformers would fill these with random numbers, and only log it.
    lacking = {*loading["missing_keys"], *(key for key, *_ in loading["mismatched_keys"])}
    lacking -= set(adapter.shapes if adapter else ())
    missing = sorted(key for key in lacking if not key.endswith(ONLY_FOR_TRAINING))
    if missing and all(key.startswith("pooler.") for key in missing):
        model.pooler = None  # encoders are often saved without it, and then do not return it
    elif missing:
        raise Refusal("missing_weights", some(missing), "\n".join(missing))
    if adapter:  # the base's own head is meant to go unused
        return adapter.merged_into(model), []
    unused = loading["unexpected_keys"]
    return model, sorted(key for key in unused if not key.endswith(ONLY_FOR_TRAINING))


def load(folder: str, scratch: str, trust_code: bool, base: str | None = None) -> Loaded:
    """With a `base`, the folder is an adapter. Its config and tokenizer count, if it has any."""

    def holder_of(*patterns: str) -> Path:
        is_own = base is None or any(any(Path(folder).glob(pattern)) for pattern in patterns)
        return Path(folder if is_own else str(base))

    config = transformers.AutoConfig.from_pretrained(
        holder_of("config.json"), trust_remote_code=trust_code
    )
    adapter = None
    if base is not None:
        from .adapters import Adapter

        adapter = Adapter(Path(folder))
        adapter.fit(config)
    stored_type = str(getattr(config, "dtype", None) or "").removeprefix("torch.")
    if getattr(config, "quantization_config", None):
        raise Refusal("unusable_model", "its weights are quantized already.")
    model, unused = load_whole_model(
        Path(base or folder), config, adapter, Path(scratch), trust_code=trust_code
    )

    name = type(model).__name__
    task = task_of(name, config)
    answers_at_once = task in ("classification", "regression", "question_answering")
    several_inputs = hasattr(config, "text_config") and hasattr(config, "vision_config")
    source = model.main_input_name
    if task == "translation":
        fits = config.is_encoder_decoder and source in ("input_ids", "input_features")
        task = "speech" if source == "input_features" else task
    else:
        lacks_head = config.is_encoder_decoder and not answers_at_once and source == "input_ids"
        fits = source in INPUT_MODULES and source != "input_features" and not lacks_head
    if several_inputs or not fits:
        raise Refusal("unknown_task", name)

    card: dict[str, Any] = {"task": task}
    if task in TASKS_WITH_CLASSES and not name.endswith("ForMaskedLM"):
        card["class_names"] = [str(config.id2label[index]) for index in sorted(config.id2label)]
    inputs = importlib.import_module(f"{__package__}.{INPUT_MODULES[model.main_input_name]}")
    settings = holder_of("tokenizer*.json", "preprocessor_config.json")
    forward = type(model).forward
    loaded: Loaded = inputs.describe(model, settings, card, trust_code=trust_code)
    if task in ("language_model", "translation") or source == "input_features":
        make_generating(loaded, forward, [Path(base or folder), settings])
    if unused:
        loaded.tell("unused_weights", some(unused))
    if stored_type in ("float16", "bfloat16"):
        loaded.tell("widened", stored_type)
    return loaded
