"""PEFT adapters, which are merged into the weights of their base."""

import re
from pathlib import Path
from typing import Any

import peft
import transformers

from .protocol import Refusal

CLASSES = {
    "SEQ_CLS": transformers.AutoModelForSequenceClassification,
    "TOKEN_CLS": transformers.AutoModelForTokenClassification,
    "CAUSAL_LM": transformers.AutoModelForCausalLM,
    "QUESTION_ANS": transformers.AutoModelForQuestionAnswering,
    "FEATURE_EXTRACTION": transformers.AutoModel,
}
HEAD = re.compile(r"(^|\.)(classifier(\.out_proj)?|classification_head\.out_proj|score)\.weight")


class Adapter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.settings = peft.PeftConfig.from_pretrained(str(folder))
        if self.settings.is_prompt_learning:
            raise Refusal("unmergeable_adapter", self.settings.peft_type.value)
        stored = peft.load_peft_weights(str(folder), device="cpu")
        self.shapes = {key.removeprefix("base_model.model."): t.shape for key, t in stored.items()}

    def model_class(self) -> Any:
        """None if the adapter names no task."""
        return CLASSES.get(self.settings.task_type)

    def fit(self, config: Any) -> None:
        """An adapter stores its head, but not how many classes that has."""
        for key, shape in self.shapes.items():
            if HEAD.search(key) and shape[0] != config.num_labels:
                config.num_labels = shape[0]

    def merged_into(self, model: Any) -> Any:
        return peft.PeftModel.from_pretrained(model, str(self.folder)).merge_and_unload()
