"""Tiny generating models with random weights, and a tokenizer with a chat template."""

import tokenizers
import torch
import transformers
from text_models import WORDS

SPECIAL = ["<pad>", "</s>", "<unk>", "<user>", "<assistant>", "<s>", "<en>", "<de>", "<task>"]
PUNCTUATED = ["3.5", "1,000", "cat,", "dog.", "1-2", "(a)", "it's", "&amp;", "größe", "4.", "!"]
VOCABULARY = [*SPECIAL, *WORDS, *"abcdefghijklmnopqrstuvwxyz", *PUNCTUATED]
TEMPLATE = (
    "{% for m in messages %}{% if m.role == 'tool' %}{{ raise_exception('no tools') }}{% endif %}"
    "{{ '<user>' if m.role == 'user' else '<assistant>' }} {{ m.content }} {% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)
CONTEXT = 48
TOKENS = {"vocab_size": len(VOCABULARY), "pad_token_id": 0, "eos_token_id": 1, "bos_token_id": 5}
DECODER = TOKENS | {
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": CONTEXT,
    "initializer_range": 0.2,
}
SEQ2SEQ = TOKENS | {
    **{f"{side}_layers": 2 for side in ("encoder", "decoder")},
    **{f"{side}_attention_heads": 2 for side in ("encoder", "decoder")},
    **{f"{side}_ffn_dim": 64 for side in ("encoder", "decoder")},
    "d_model": 32,
    "decoder_start_token_id": 5,
    "init_std": 0.3,
}
MEL_FRAMES = 100  # one second

CONFIGS = {
    "llama": lambda: transformers.LlamaConfig(**DECODER, tie_word_embeddings=True),
    "qwen3": lambda: transformers.Qwen3Config(**DECODER, head_dim=32),
    "gemma": lambda: transformers.Gemma3TextConfig(
        **DECODER,
        head_dim=16,
        sliding_window=4,
        layer_types=["sliding_attention", "full_attention"],
        tie_word_embeddings=False,
    ),
    "phi": lambda: transformers.PhiConfig(**DECODER),
    "mamba": lambda: transformers.MambaConfig(**TOKENS, hidden_size=32, num_hidden_layers=1),
    # Its heads are together narrower than the model, as flan-t5-small's are.
    "t5": lambda: transformers.T5Config(
        **TOKENS,
        d_model=64,
        d_kv=16,
        num_heads=2,
        d_ff=96,
        num_layers=2,
        decoder_start_token_id=0,
        initializer_factor=1.0,
        tie_word_embeddings=False,
        task_specific_params={"translation_en_to_de": {"prefix": "play "}},
    ),
    "bart": lambda: transformers.BartConfig(
        **SEQ2SEQ, max_position_embeddings=CONTEXT, forced_eos_token_id=None
    ),
    "whisper": lambda: transformers.WhisperConfig(
        **SEQ2SEQ,
        max_source_positions=MEL_FRAMES // 2,
        max_target_positions=12,
        begin_suppress_tokens=[1],
    ),
}


def tokenizer(*, chats):
    vocabulary = {token: index for index, token in enumerate(VOCABULARY)}
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, unk_token="<unk>"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=words,
        pad_token="<pad>",
        eos_token="</s>",
        unk_token="<unk>",
        extra_special_tokens=SPECIAL[3:],
        model_max_length=CONTEXT,
        chat_template=TEMPLATE if chats else None,
    )


def save_generating(name, folder):
    torch.manual_seed(0)
    config = CONFIGS[name]()
    if name == "whisper":
        model = transformers.WhisperForConditionalGeneration(config)
        model.generation_config = transformers.GenerationConfig(
            **{key: TOKENS[key] for key in ("pad_token_id", "eos_token_id", "bos_token_id")},
            decoder_start_token_id=5,
            begin_suppress_tokens=[1],
            suppress_tokens=list(range(2, len(SPECIAL))),
            is_multilingual=True,
            lang_to_id={"<|en|>": 6, "<|de|>": 7},
            task_to_id={"transcribe": 8},
        )
        transformers.WhisperFeatureExtractor(chunk_length=1).save_pretrained(folder)
    elif config.is_encoder_decoder:
        model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    else:
        model = transformers.AutoModelForCausalLM.from_config(config)
    if name in ("qwen3", "t5"):
        model.generation_config.repetition_penalty = 1.3
    if name in ("bart", "t5"):
        model.generation_config.update(no_repeat_ngram_size=2, min_length=5)
    model.eval().save_pretrained(folder)
    tokenizer(chats=name == "llama").save_pretrained(folder)
    return model
