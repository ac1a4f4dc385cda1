"""Tiny language models of each family that GGUF takes, with tokenizers of each kind."""

import json

import torch
import transformers
from text_models import WORDS
from tokenizers import Regex, Tokenizer, decoders, normalizers, pre_tokenizers, processors, trainers
from tokenizers.models import BPE

SPECIAL = ["<unk>", "<s>", "</s>", "<user>", "<bot>"]
TEMPLATE = (
    "{{ bos_token }}{% for m in messages %}{{ '<user>' if m.role == 'user' else '<bot>' }}"
    "{{ m.content }}{% endfor %}{% if add_generation_prompt %}<bot>{% endif %}"
)
ODD_TEXT = "It's 1234567 km,  or 3.14 m\n\n\tGröße 世界"
VOCABULARY = 512  # more than the tokenizers have, as in Qwen
TOKENS = {"vocab_size": VOCABULARY, "bos_token_id": 1, "eos_token_id": 2, "initializer_range": 0.05}
DECODER = TOKENS | {
    "hidden_size": 256,
    "intermediate_size": 288,  # whole blocks of 32, but not of 256
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 64,
}
SCALED = {"factor": 4.0, "rope_theta": 500.0}
LLAMA3 = {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0}
SHORTER = {"original_max_position_embeddings": 16}

CONFIGS = {
    "llama": lambda: transformers.LlamaConfig(
        **DECODER,
        tie_word_embeddings=True,
        attention_bias=True,
        rope_parameters=SCALED | LLAMA3 | SHORTER,
    ),
    "mistral": lambda: transformers.MistralConfig(
        **DECODER, rope_parameters=SCALED | {"rope_type": "linear"}
    ),
    "qwen2": lambda: transformers.Qwen2Config(
        **DECODER, rope_parameters=SCALED | SHORTER | {"rope_type": "yarn"}
    ),
    "qwen3": lambda: transformers.Qwen3Config(**DECODER, head_dim=32),
    "gpt2": lambda: transformers.GPT2Config(
        **TOKENS, n_embd=64, n_layer=2, n_head=2, n_positions=64
    ),
}


def splitting_rule(name):
    if name in ("gpt2", "qwen3"):
        digits = [pre_tokenizers.Digits(individual_digits=True)] if name == "qwen3" else []
        return [*digits, pre_tokenizers.ByteLevel(add_prefix_space=False)]
    digits = r"\p{N}{1,3}" if name == "llama" else r"\p{N}"
    words = rf"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{{L}}\p{{N}}]?\p{{L}}+|{digits}"
    rule = Regex(words + r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+")
    as_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    return [pre_tokenizers.Split(rule, "isolated"), as_bytes]


def trained_tokenizer(name):
    texts = [" ".join(WORDS), ODD_TEXT] * 3
    if name == "mistral":  # as SentencePiece's files are converted
        tokenizer = Tokenizer(BPE(unk_token="<unk>", byte_fallback=True))
        spaces = [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
        tokenizer.normalizer, tokenizer.decoder = normalizers.Sequence(spaces), decoders.Metaspace()
        reserved = SPECIAL + [f"<0x{byte:02X}>" for byte in range(256)]
        trainer = trainers.BpeTrainer(vocab_size=400, special_tokens=reserved)
        tokenizer.train_from_iterator([*WORDS, "1234567"], trainer)
        parts = json.loads(tokenizer.to_str())
        del parts["added_tokens"][len(SPECIAL) :]
        tokenizer = Tokenizer.from_str(json.dumps(parts))
    else:
        tokenizer = Tokenizer(BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(splitting_rule(name))
        tokenizer.decoder, alphabet = decoders.ByteLevel(), pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(special_tokens=SPECIAL, initial_alphabet=alphabet)
        tokenizer.train_from_iterator(texts, trainer)
    if name in ("llama", "mistral"):
        tokenizer.post_processor = processors.TemplateProcessing("<s> $A", None, [("<s>", 1)])
    assert tokenizer.get_vocab_size() < VOCABULARY
    return tokenizer


@torch.no_grad()
def save_for_gguf(name, folder):
    """Gives the model and its tokenizer."""
    torch.manual_seed(0)
    model = transformers.AutoModelForCausalLM.from_config(CONFIGS[name]()).eval()
    for parameter in model.parameters():
        if parameter.ndim == 1:  # else a misplaced norm or bias would not show
            parameter += 0.3 * torch.randn_like(parameter)
    model.save_pretrained(folder)
    tokenizer = trained_tokenizer(name)
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        bos_token="<s>",
        eos_token="</s>",
        chat_template=TEMPLATE if name == "llama" else None,
    ).save_pretrained(folder)
    return model, tokenizer
