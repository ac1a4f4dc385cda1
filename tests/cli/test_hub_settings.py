"""A model's settings are applied, or refused by name, and a capture is the live model."""

import json

import numpy as np
import pytest
import torch
import torchvision
import transformers
from judge import onnx_session, run_bundle, sqnr
from safetensors.torch import save_file
from text_models import SIZES, bert, gpt2, saved, tokenizer

FLOAT = '{"workflow": "none"}'


def write_json(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))


def sentence_model(folder, **files):
    model = saved(bert(transformers.BertModel), folder)
    steps = {"": "Transformer", "1_Pooling": "Pooling", "2_Dense": "Dense"}
    dense = {"in_features": 64, "out_features": 64, "activation_function": "torch.nn.Tanh"}
    write_json(
        folder,
        {
            "modules.json": [{"path": path, "type": f"models.{t}"} for path, t in steps.items()],
            "1_Pooling/config.json": {"pooling_mode": ["mean", "cls"]},
            "2_Dense/config.json": dense | {"bias": False, "use_residual": True},
        }
        | {f"{name}.json": content for name, content in files.items()},
    )
    save_file({"linear.weight": torch.eye(64) / 2}, folder / "2_Dense/model.safetensors")
    return model


@torch.no_grad()
def test_a_sentence_models_settings_are_applied(programs, tmp_path):
    model = sentence_model(
        tmp_path / "model",
        sentence_bert_config={"do_lower_case": True},
        config_sentence_transformers={"prompts": {"q": "Anna is "}, "default_prompt_name": "q"},
    )
    cased = transformers.BertTokenizer(vocab=tokenizer().get_vocab(), do_lower_case=False)
    cased.save_pretrained(tmp_path / "model")
    bundle = tmp_path / "bundle"
    programs.succeed("compress", tmp_path / "model", "--recipe", FLOAT, "-o", bundle)

    tokens = model(**cased("anna is very good", return_tensors="pt")).last_hidden_state
    pooled = torch.cat([tokens.mean(1), tokens[:, 0]], 1)
    inputs = transformers.AutoTokenizer.from_pretrained(bundle / "tokenizer")(["Very GOOD"])
    actual = onnx_session(bundle / "model.onnx").run(None, dict(inputs))
    assert sqnr([((pooled / 2).tanh() + pooled).numpy()], actual) > 80


def test_a_setting_that_is_not_applied_is_named(programs, tmp_path):
    sentence_model(tmp_path, sentence_bert_config={"query_expansion": {"token": "[MASK]"}})
    result = programs.run("inspect", tmp_path)
    assert (result.code, "the setting query_expansion in" in result.errors) == (2, True)


def test_texts_are_cut_and_opened_as_the_tokenizer_does(programs, tmp_path):
    saved(gpt2(), tmp_path / "model")
    own = tokenizer()
    own = type(own)(vocab=own.get_vocab(), model_max_length=32, truncation_side="left")
    own.save_pretrained(tmp_path / "model")
    text = "the film was bad " * 10 + "anna lives in paris"
    (tmp_path / "rows.jsonl").write_text(json.dumps({"text": text}))
    dumped, _ = programs.dump(tmp_path / "model", tmp_path / "rows.jsonl", tmp_path)
    assert dumped["input"][0].tolist() == own([text], truncation=True)["input_ids"]

    (tmp_path / "running.txt").write_text(text)
    first, second = programs.dump(tmp_path / "model", tmp_path / "running.txt", tmp_path)[0][
        "input"
    ][0]
    ids = own(text)["input_ids"]
    assert (first.tolist(), second[:14].tolist()) == (ids[:32], [ids[0], *ids[32:-1]])


@torch.no_grad()
def test_a_branch_that_tracing_misses_becomes_a_limit(programs, tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 256}
    config = transformers.BigBirdConfig(
        num_hidden_layers=2, num_attention_heads=2, block_size=4, sep_token_id=3, **SIZES, **sizes
    )
    model = saved(transformers.BigBirdForSequenceClassification(config), tmp_path / "model")
    type(tokenizer())(vocab=tokenizer().get_vocab()).save_pretrained(tmp_path / "model")
    bundle = tmp_path / "bundle"
    report = programs.succeed("compress", tmp_path / "model", "--recipe", FLOAT, "-o", bundle)
    assert "Beyond a length of 44" in " ".join(report["warnings"])  # 11 blocks get full attention
    assert json.loads((bundle / "model_card.json").read_text())["text"]["longest"] == 44

    ids = torch.randint(5, 20, (1, 45))
    inputs = [ids.numpy(), np.ones((1, 45), np.int64), np.zeros((1, 45), np.int64)]
    with pytest.raises(Exception, match="<= 44"):
        run_bundle(bundle, inputs)
    actual = run_bundle(bundle, [array[:, :44] for array in inputs])
    assert sqnr([model(ids[:, :44]).logits.numpy()], actual) > 80


@torch.no_grad()
def test_googlenet_is_built_as_its_published_weights_are(programs, tmp_path):
    options = {"transform_input": True, "aux_logits": False, "init_weights": False}
    model, x = torchvision.models.googlenet(**options), torch.randn(2, 3, 224, 224)
    for layer in model.modules():
        layer.momentum = 1.0  # so that one batch sets the statistics, and the input matters
    model(x)
    torch.save(model.eval().state_dict(), tmp_path / "weights.pt")
    np.save(tmp_path / "x.npy", x)
    dumped, _ = programs.dump(
        tmp_path / "weights.pt", tmp_path / "x.npy", tmp_path, architecture="torchvision:googlenet"
    )
    assert sqnr([model(x).numpy()], dumped["output"]) > 60
