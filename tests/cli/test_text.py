"""Text models and text samples. transformers judges, one unpadded text at a time."""

import csv
import filecmp
import io
import json
import math
import random
import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest
import torch
import transformers
from judge import onnx_session, sqnr
from text_models import WORDS, bert, gpt2, saved, tokenizer

CLASSES = ["NEGATIVE", "POSITIVE"]
TAGS = ["O", "B-PER", "I-PER", "B-LOC"]


def sentences(count, seed=0):
    chance = random.Random(seed)
    words = [*WORDS, "playing", "films", ",", "é"]
    return [" ".join(chance.choices(words, k=chance.randint(2, 12))) for _ in range(count)]


TEXTS = ['" the film , was " good', *sentences(39)]
LABELS = [index % 3 % 2 for index in range(len(TEXTS))]


@pytest.fixture(autouse=True)
def without_gradients():
    with torch.no_grad():
        yield


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classifier")
    model = bert(transformers.BertForSequenceClassification, CLASSES).eval()
    # Centred, so that it gives both answers.
    logits = torch.cat([model(**encoded(text)).logits for text in TEXTS])
    model.classifier.bias.data -= logits.mean(0)
    return saved(model, folder), folder


def encoded(*texts, **options):
    return tokenizer()(*texts, return_tensors="pt", **options)


def scores_of(model, *columns):
    given = np.array([model(**encoded(*row)).logits.argmax() for row in zip(*columns, strict=True)])
    assert 0 < given.sum() < len(given)
    f1 = 2 * (given & LABELS).sum() / (given.sum() + sum(LABELS))
    return pytest.approx({"accuracy": (given == LABELS).mean(), "f1": f1})


def measured(result):
    return {name: value for name, value in result["metrics"].items() if "interval" not in name}


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


ROWS = list(zip(TEXTS, LABELS, strict=True))
NAMED = [(CLASSES[label].title(), text) for text, label in ROWS]
INDEXED = [(index, CLASSES[label].lower(), text) for index, (text, label) in enumerate(ROWS)]
FILES = {
    "clean.csv": table([("text", "label"), *ROWS]).encode(),
    "glue.tsv": "".join(f"{t}\t{label}\n" for t, label in [("sentence", "label"), *ROWS]).encode(),
    "headless.txt": "".join(f"{label}\t{text}\n" for text, label in ROWS).encode(),
    "excel.CSV": table(
        [("Reviews, June",), (), (" SENTIMENT", "Review"), *NAMED[:9], ("", ""), *NAMED[9:]],
        delimiter=";",
    ).encode("utf-16"),
    "untitled.csv": table([("", "verdict", "wording"), *INDEXED]).encode("utf-8-sig"),
    "latin.csv": table([("text", "label"), *[(t, f"{n}.0") for t, n in ROWS]]).encode("cp1252"),
    "lines.jsonl": "\r\n\r\n".join(json.dumps({"Text": t, "label": n}) for t, n in ROWS).encode(),
    "list.json": json.dumps([{"label": n, "text": t} for t, n in ROWS], indent=2).encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_texts_score_as_in_python_however_they_are_saved(programs, classifier, tmp_path, name):
    model, folder = classifier
    (tmp_path / name).write_bytes(FILES[name])
    options = ("--encoding", "cp1252") if name == "latin.csv" else ()
    result = programs.succeed("evaluate", folder, "--evaluation", tmp_path / name, *options)
    assert (result["samples"], measured(result)) == (40, scores_of(model, TEXTS))


def test_pairs_get_their_separator_and_types(programs, classifier, tmp_path):
    model, folder = classifier
    seconds = sentences(40, seed=1)
    rows = [("hypothesis", "premise", "label"), *zip(seconds, TEXTS, LABELS, strict=True)]
    (tmp_path / "pairs.csv").write_text(table(rows))
    dumped, _ = programs.dump(folder, tmp_path / "pairs.csv", tmp_path, 1)
    expected = encoded(TEXTS[0], seconds[0])
    for given, name in enumerate(["input_ids", "attention_mask", "token_type_ids"]):
        assert dumped["input"][given].tolist() == expected[name].tolist()
    np.testing.assert_allclose(dumped["output"][0], model(**expected).logits, atol=1e-5)


def test_guesses_can_be_corrected(programs, classifier, tmp_path):
    model, folder = classifier
    rows = [(TEXTS[0], text, ["down", "up"][label], 0) for text, label in ROWS]
    (tmp_path / "odd.csv").write_text(table([("text", "summary", "thumb", "label"), *rows]))
    command = ("evaluate", folder, "--evaluation", tmp_path / "odd.csv")
    command += ("--text-column", "Summary", "--label-column", "3")
    refused = programs.run(*command)
    assert (refused.code, 'line 2: the label "down"' in refused.errors) == (2, True)
    result = programs.succeed(*command, "--label", "down=negative", "--label", "up=1")
    assert measured(result) == scores_of(model, TEXTS)
    assert 'Did you mean "thumb"' in programs.run(*command[:4], "--label-column", "thump").errors


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\ngood,1\nnot good, very bad,0\nbad,0\n", "line 3 has 3 cells"),
        ("text,label\ngood,1\nbad,2\n", 'line 3: the label "2"'),
        ('text,label\ngood,1\n"bad,0\n', "line 3: a quotation mark is never closed"),
        ("text,label\n", "holds no samples"),
    ],
)
def test_a_faulty_table_names_the_line(programs, classifier, tmp_path, content, message):
    (tmp_path / "bad.csv").write_text(content)
    result = programs.run("evaluate", classifier[1], "--evaluation", tmp_path / "bad.csv")
    assert (result.code, message in result.errors) == (2, True), result.errors


def test_a_text_bundle_has_its_tokenizer_and_padding_leaves_no_trace(
    programs, classifier, compress, tmp_path
):
    model, folder = classifier
    # Half of the 48 that calibrate is whole batches of either size, as SmoothQuant's check needs.
    (tmp_path / "plain.txt").write_text("\n".join([*TEXTS, *TEXTS[:23], "good " * 40]))
    scales = []
    for batch_size in (1, 8):  # without padding, and with it
        recipe = {"targets": [{}], "batch_size": batch_size, "calibration_steps": 48}
        result = compress(
            "", "--overwrite", recipe=recipe, model=folder, samples=tmp_path / "plain.txt"
        )
        assert "cut to 32 tokens: 1 of 64" in " ".join(result.json["warnings"])
        scales.append(activation_scales(tmp_path / "bundle/model.onnx"))
    np.testing.assert_allclose(*scales, rtol=1e-4)

    own = transformers.AutoTokenizer.from_pretrained(tmp_path / "bundle/tokenizer")
    inputs = own(TEXTS, padding=True, return_tensors="np")
    actual = onnx_session(tmp_path / "bundle/model.onnx").run(None, dict(inputs))
    assert sqnr([model(**encoded(TEXTS, padding=True)).logits.numpy()], actual) > 10

    (tmp_path / "clean.csv").write_bytes(FILES["clean.csv"])
    result = programs.succeed(
        "evaluate", tmp_path / "bundle", "--evaluation", tmp_path / "clean.csv"
    )
    assert result["metrics"]["accuracy"] == (actual[0].argmax(1) == LABELS).mean()
    programs.succeed("verify", tmp_path / "bundle")


def test_the_text_classifier_preset_writes_what_textforge_serves(programs, classifier, tmp_path):
    model, folder = classifier
    run = shutil.copytree(folder, tmp_path / "run/model").parent
    before = {path.name for path in (run / "model").iterdir()}
    command = ("compress", run, "--preset", "onnx-text-classifier")
    report = programs.succeed(*command, "--output", tmp_path / "served")
    assert (report["model_file"], report["calibration_samples"]) == ("model_quantized.onnx", 0)
    programs.succeed("verify", tmp_path / "served")
    assert transformers.AutoConfig.from_pretrained(tmp_path / "served").id2label[1] == "POSITIVE"

    own = transformers.AutoTokenizer.from_pretrained(tmp_path / "served")
    # One text's logits may be near zero, so errors are set against the spread of them all.
    spread = model(**encoded(TEXTS, padding=True)).logits.std().item()
    for name, share in (("model.onnx", 1e-4), ("model_quantized.onnx", 0.18)):
        file = onnx.load(tmp_path / "served" / name)
        onnx.checker.check_model(file, full_check=True)
        assert [(opset.domain, opset.version) for opset in file.opset_import] == [("", 14)]
        session = onnx_session(tmp_path / "served" / name)
        assert [(port.name, port.type, port.shape) for port in session.get_inputs()] == [
            (key, "tensor(int64)", ["batch_size", "max_seq_len"])
            for key in ("input_ids", "attention_mask")
        ]
        for texts in (TEXTS[:1], TEXTS):
            inputs = own(texts, padding=True, return_tensors="np", return_token_type_ids=False)
            expected = model(**encoded(texts, padding=True)).logits.numpy()
            (actual,) = session.run(["output"], dict(inputs))
            assert np.abs(actual - expected).mean() < share * spread

    programs.succeed(*command, "--in-place")
    added = {path.name for path in (run / "model").iterdir()} - before
    assert added == {"model.onnx", "model_quantized.onnx"}
    assert filecmp.cmpfiles(run / "model", tmp_path / "served", added, shallow=False)[1:] == (
        [],
        [],
    )
    assert "exists already" in programs.run(*command, "--in-place").errors


def test_a_classifiers_last_block_computes_one_token(programs, fixtures, tmp_path):
    (tmp_path / "none.json").write_text('{"workflow": "none"}')
    arguments = ("--recipe", tmp_path / "none.json", "--format", "pt2", "-o", tmp_path / "bundle")
    report = programs.succeed("compress", fixtures / "bert", *arguments)
    assert report["verification"]["sqnr_db"] > 100
    graph = torch.export.load(tmp_path / "bundle/model.pt2").graph
    ranks = [node.meta["val"].dim() for node in graph.nodes if "linear" in str(node.target)]
    # Query, key and value; then the output, the two feed-forward layers, the pooler and the head.
    assert ranks[-8:] == [3, 3, 3, 2, 2, 2, 2, 2]


def test_a_weight_only_pt2_loads_with_torch_alone(programs, classifier, tmp_path):
    model, folder = classifier
    arguments = ("--preset", "weights", "--format", "pt2", "--output", tmp_path / "bundle")
    programs.succeed("compress", folder, *arguments)
    torch.save(dict(encoded(TEXTS, padding=True)), tmp_path / "inputs.pt")
    script = """import sys, torch
outputs = torch.export.load("bundle/model.pt2").module()(**torch.load("inputs.pt"))
assert "transformers" not in sys.modules
torch.save(outputs["logits"].detach(), "outputs.pt")"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    expected = model(**encoded(TEXTS, padding=True)).logits.numpy()
    assert sqnr([expected], [torch.load(tmp_path / "outputs.pt").numpy()]) > 20


def activation_scales(path):
    graph = onnx.load(path).graph
    values = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    scales = [values[node.input[1]] for node in graph.node if node.op_type == "QuantizeLinear"]
    assert len(scales) > 4
    return scales


def test_perplexity_counts_real_tokens_in_windows_and_in_rows(programs, compress, tmp_path):
    model = saved(gpt2(), tmp_path / "model")

    def perplexity(pieces):
        losses = [model(ids[None], labels=ids[None]).loss * (len(ids) - 1) for ids in pieces]
        return pytest.approx(math.exp(sum(losses) / sum(len(ids) - 1 for ids in pieces)), 1e-5)

    (tmp_path / "book.txt").write_text("\n".join(TEXTS))
    stream = encoded("\n".join(TEXTS), add_special_tokens=False).input_ids[0]
    command = ("evaluate", tmp_path / "model", "--evaluation")
    result = programs.succeed(*command, tmp_path / "book.txt", "--max-length", 20)
    opening = torch.tensor([tokenizer().cls_token_id])
    windows = [torch.cat([opening, window]) for window in stream.split(19)]
    assert result["metrics"]["perplexity"] == perplexity(windows)

    (tmp_path / "rows.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in TEXTS))
    expected = perplexity([encoded(text).input_ids[0] for text in TEXTS])
    assert programs.succeed(*command, tmp_path / "rows.jsonl")["metrics"]["perplexity"] == expected

    arguments = ("--evaluation", tmp_path / "rows.jsonl")
    done = compress("", *arguments, model=tmp_path / "model", samples=tmp_path / "book.txt")
    before, after = (done.json["evaluation"][key] for key in ("float_metrics", "metrics"))
    assert before["perplexity"] == expected
    assert after["perplexity_change"] == pytest.approx(
        after["perplexity"] / before["perplexity"] - 1
    )


def test_a_words_tag_is_judged_at_its_first_token(programs, tmp_path):
    model = saved(bert(transformers.BertForTokenClassification, TAGS), tmp_path / "model")
    rows, hits = [], []
    for index, text in enumerate(TEXTS):
        inputs = encoded(text.split(), is_split_into_words=True)
        given = model(**inputs).logits[0].argmax(1)
        tags = [TAGS[(index + word) % 4] for word in range(len(text.split()))]
        hits += [TAGS[given[inputs.word_ids().index(w)]] == tag for w, tag in enumerate(tags)]
        rows.append(json.dumps({"id": index, "tokens": text.split(), "ner_tags": tags}))
    (tmp_path / "tagged.jsonl").write_text("\n".join(rows))
    result = programs.succeed(
        "evaluate", tmp_path / "model", "--evaluation", tmp_path / "tagged.jsonl"
    )
    assert result["metrics"]["accuracy"] == pytest.approx(np.mean(hits))

    numbered = "\n".join(rows)
    for number, tag in enumerate(TAGS):
        numbered = numbered.replace(f'"{tag}"', str(number))
    (tmp_path / "tagged.jsonl").write_text(numbered)
    command = ("evaluate", tmp_path / "model", "--evaluation", tmp_path / "tagged.jsonl")
    assert "(--numbering)" in programs.run(*command).errors
    assert programs.succeed(*command, "--numbering", "from-0")["metrics"] == result["metrics"]


def test_a_sentence_model_gives_pooled_embeddings_judged_by_cosine(compress, tmp_path):
    model = saved(bert(transformers.BertModel), tmp_path / "model")
    steps = {"": "Transformer", "1_Pooling": "Pooling", "2_Normalize": "Normalize"}
    modules = [{"path": p, "type": f"sentence_transformers.models.{t}"} for p, t in steps.items()]
    (tmp_path / "model/modules.json").write_text(json.dumps(modules))
    (tmp_path / "model/1_Pooling").mkdir()
    (tmp_path / "model/1_Pooling/config.json").write_text('{"pooling_mode_mean_tokens": true}')
    (tmp_path / "some.txt").write_text("\n".join([*sentences(64, seed=2), TEXTS[3]]))
    (tmp_path / "others.txt").write_text("\n".join(TEXTS))
    arguments = ("--evaluation", tmp_path / "others.txt")
    result = compress("", *arguments, model=tmp_path / "model", samples=tmp_path / "some.txt")
    assert "also used for calibration are left out: 1" in " ".join(result.json["warnings"])

    texts = TEXTS[:3] + TEXTS[4:]
    means = torch.cat([model(**encoded(text)).last_hidden_state.mean(1) for text in texts])
    inputs = tokenizer()(texts, padding=True, return_tensors="np")
    (actual,) = onnx_session(tmp_path / "bundle/model.onnx").run(None, dict(inputs))
    np.testing.assert_allclose(np.linalg.norm(actual, axis=1), 1, atol=1e-5)
    cosine = torch.cosine_similarity(means, torch.from_numpy(actual)).mean().item()
    assert cosine > 0.98
    assert result.json["evaluation"]["metrics"]["cosine"] == pytest.approx(cosine, abs=1e-4)


def test_a_models_own_code_runs_only_with_consent(programs, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path / "modules"))
    folder, marker = tmp_path / "model", tmp_path / "ran"
    saved(bert(transformers.BertModel), folder)
    (folder / "modeling_own.py").write_text(
        "import os\nfrom transformers import BertModel\n"
        f"os.makedirs({str(marker)!r}, exist_ok=True)\n"
        "class OwnModel(BertModel):\n    pass\n"
    )
    config = json.loads((folder / "config.json").read_text())
    config |= {"architectures": ["OwnModel"], "auto_map": {"AutoModel": "modeling_own.OwnModel"}}
    (folder / "config.json").write_text(json.dumps(config))
    refused = programs.run("inspect", folder)
    assert (refused.code, "--trust-code" in refused.errors, marker.exists()) == (2, True, False)
    result = programs.succeed("inspect", folder, "--trust-code")
    assert (result["modules"][0]["type"], marker.exists()) == ("OwnModel", True)
