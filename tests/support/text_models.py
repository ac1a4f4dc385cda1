"""Tiny Hugging Face text models with random weights, and a tokenizer for them."""

import torch
import transformers

WORDS = ["the", "film", "cat", "dog", "was", "is", "not", "very", "good", "bad", "fine", "dull"]
WORDS += ["paris", "anna", "lives", "in", "play"]
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, "##ing", "##s", ",", ".", '"']
SIZES = {"vocab_size": len(VOCABULARY), "initializer_range": 0.3}


def tokenizer():
    vocabulary = {token: index for index, token in enumerate(VOCABULARY)}
    return transformers.BertTokenizer(vocab=vocabulary, model_max_length=32)


def saved(model, folder):
    model.eval().save_pretrained(folder)
    tokenizer().save_pretrained(folder)
    return model


def bert(model_class, labels=()):
    torch.manual_seed(0)
    names = {"id2label": dict(enumerate(labels))} if labels else {}
    sizes = {"hidden_size": 32, "intermediate_size": 64, "max_position_embeddings": 32}
    layers = {"num_hidden_layers": 1, "num_attention_heads": 2}
    return model_class(transformers.BertConfig(**SIZES, **sizes, **layers, **names))


def gpt2():
    torch.manual_seed(0)
    sizes = {"n_embd": 32, "n_layer": 1, "n_head": 2, "n_positions": 32}
    config = transformers.GPT2Config(**SIZES, **sizes, bos_token_id=2, eos_token_id=3)
    return transformers.GPT2LMHeadModel(config)
