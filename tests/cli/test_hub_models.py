"""What the hub really holds: SentencePiece files, encoder-decoder classifiers and adapters."""

import json
import os

import peft
import pytest
import sentencepiece
import torch
import transformers
from judge import run_bundle, sqnr
from text_models import SIZES, WORDS, bert, saved, tokenizer

FLOAT = '{"workflow": "none"}'
TEXTS = ["the film was very good", "not bad"]


@torch.no_grad()
def assert_same_logits(programs, source, model, inputs, bundle, env=None):
    programs.succeed("compress", source, "--recipe", FLOAT, "-o", bundle, env=env)
    names = json.loads((bundle / "compression_metadata.json").read_text())["input_keys"]
    actual = run_bundle(bundle, [inputs[name].numpy() for name in names])
    assert sqnr([model.eval()(**{n: inputs[n] for n in names}).logits.numpy()], actual) > 80


def test_a_bart_classifier_reads_each_texts_last_end_token(programs, tmp_path):
    sizes = {"d_model": 32, "encoder_ffn_dim": 32, "decoder_ffn_dim": 32, "init_std": 0.3}
    layers = {f"{side}coder_layers": 1 for side in ("en", "de")}
    tokens = {"pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3, "decoder_start_token_id": 3}
    config = transformers.BartConfig(**SIZES, **sizes, **layers, **tokens, num_labels=3)
    model = saved(transformers.BartForSequenceClassification(config), tmp_path / "model")
    inputs = tokenizer()(TEXTS, TEXTS, padding=True, return_tensors="pt")
    assert_same_logits(programs, tmp_path / "model", model, inputs, tmp_path / "bundle")


def test_a_tokenizer_that_is_only_a_sentencepiece_file(programs, tmp_path):
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.XLMRobertaConfig(vocab_size=64, num_hidden_layers=1, **sizes)
    transformers.XLMRobertaForSequenceClassification(config).save_pretrained(tmp_path / "model")
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*TEXTS, *WORDS]),
        model_prefix=tmp_path / "model/sentencepiece.bpe",
        vocab_size=30,
        minloglevel=2,
    )
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS))
    tensors, _ = programs.dump(tmp_path / "model", tmp_path / "texts.txt", tmp_path)
    pieces = sentencepiece.SentencePieceProcessor(str(tmp_path / "model/sentencepiece.bpe.model"))
    # XLM-RoBERTa's ids are SentencePiece's plus 1, between 0 and 2.
    assert tensors["input"][0][0].tolist() == [0, *(i + 1 for i in pieces.encode(TEXTS[0])), 2]


def lora_classifier(base, folder):
    saved(bert(transformers.BertModel), base)
    model = transformers.BertForSequenceClassification.from_pretrained(base, num_labels=3)
    settings = peft.LoraConfig(task_type="SEQ_CLS", init_lora_weights=False, use_dora=True)
    adapted = peft.get_peft_model(model, settings)
    adapted.save_pretrained(folder)
    return adapted


def test_an_adapter_is_merged_into_its_base(programs, tmp_path):
    model = lora_classifier(tmp_path / "base", tmp_path / "adapter")
    inputs = tokenizer()(TEXTS, padding=True, return_tensors="pt")
    assert_same_logits(programs, tmp_path / "adapter", model, inputs, tmp_path / "bundle")
    assert b"lora" not in (tmp_path / "bundle/model.onnx").read_bytes()

    (tmp_path / "base").rename(tmp_path / "moved")
    result = programs.run("inspect", tmp_path / "adapter")
    assert result.code == 2
    assert "base_model_name_or_path" in result.json["error"]["remedy"]


@pytest.mark.parametrize(("ending", "commit"), [("", "a" * 40), ("@v2", "b" * 40)])
def test_a_hub_name_may_have_a_revision(programs, tmp_path, ending, commit):
    entry = tmp_path / "hub/models--owner--tiny"
    (entry / "refs").mkdir(parents=True)
    models = {}
    for name, own, labels in (("main", "a" * 40, "xy"), ("v2", "b" * 40, "xyz")):
        (entry / "refs" / name).write_text(own)
        model = bert(transformers.BertForSequenceClassification, labels)
        models[own] = saved(model, entry / "snapshots" / own)
    inputs = tokenizer()(TEXTS, padding=True, return_tensors="pt")
    cached = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub")}
    source = f"hf:owner/tiny{ending}"
    assert_same_logits(programs, source, models[commit], inputs, tmp_path / "bundle", cached)
