"""Sentence similarity, answers and entities."""

import json

import numpy as np
import pytest
import torch
import transformers
from judge import onnx_session
from scipy.stats import spearmanr
from task_judges import best_answer, run_example, squad_scores
from text_models import WORDS, bert, saved, tokenizer

FLOAT = '{"workflow": "none"}'
TAGS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-MISC", "I-MISC"]


def sentences(count, length, seed=0):
    random = np.random.default_rng(seed)
    return [" ".join(random.choice(WORDS, length)) for _ in range(count)]


def embedded(bundle, texts):
    session, rows = onnx_session(bundle / "model.onnx"), []
    for text in texts:
        tokens = session.run(None, dict(tokenizer()(text, return_tensors="np")))[0]
        rows.append(tokens[0].mean(0) / np.linalg.norm(tokens[0].mean(0)))
    return np.array(rows)


def test_spearman_and_neighbours_of_sentence_pairs(programs, tmp_path):
    saved(bert(transformers.BertModel), tmp_path / "model")
    texts, scores = sentences(120, 6), np.random.default_rng(0).integers(0, 11, 60) / 2
    rows = zip(
        texts[::2], texts[1::2], (str(score).replace(".", ",") for score in scores), strict=True
    )
    pairs = tmp_path / "pairs.csv"
    pairs.write_text("\n".join(["sentence1;sentence2;score", *map(";".join, rows)]))
    full, small = tmp_path / "float", tmp_path / "int4"
    programs.succeed("compress", tmp_path / "model", "--recipe", FLOAT, "-o", full)
    recipe = '{"targets": [{"scheme": "int4_weight_only"}], "max_drop": "none"}'
    arguments = ("--recipe", recipe, "--evaluation", pairs, "-o", small)
    evaluation = programs.succeed("compress", tmp_path / "model", *arguments)["evaluation"]

    before, after = embedded(full, texts), embedded(small, texts)
    for key, vectors in (("float_metrics", before), ("metrics", after)):
        expected = spearmanr(scores, (vectors[::2] * vectors[1::2]).sum(1)).statistic
        assert evaluation[key]["spearman"] == pytest.approx(expected, abs=2e-3)
    nearest = [np.argsort(-vectors @ vectors.T)[:, 1:11] for vectors in (before, after)]
    overlap = np.mean([len(set(a) & set(b)) / 10 for a, b in zip(*nearest, strict=True)])
    assert evaluation["metrics"]["neighbour_overlap"] == pytest.approx(overlap, abs=5e-3)
    assert overlap < 0.97

    arguments = ("--evaluation", pairs, "--report", tmp_path / "report.html")
    worst = programs.succeed("compare", full, small, *arguments)["worst_samples"][0]
    lost = max(len(set(a) - set(b)) for a, b in zip(*nearest, strict=True))
    assert worst["disagreement"] == pytest.approx(lost / 10)
    assert "line-through" in (tmp_path / "report.html").read_text()
    assert f"{before[0] @ before[1]:.4f}" in run_example(full, *texts[:2])


@torch.no_grad()
def test_answers_are_found_across_the_windows_of_a_long_passage(programs, tmp_path):
    model = saved(bert(transformers.BertForQuestionAnswering), tmp_path / "model")

    def run(inputs):
        return model(**{name: torch.tensor(ids) for name, ids in inputs.items()})[:2]

    paragraphs, pairs = [], []
    for index, question in enumerate(sentences(12, 3)):
        passage = "Caf\u00e9, " + sentences(1, 10 + 6 * index, index + 1)[0] + "."
        found = best_answer(tokenizer(), run, question, passage, 32)
        answers = [[f"The {found}!"], [found + " dull cat"], ["paris", found]][index % 3]
        pairs.append((found, answers))
        asked = {"question": question, "answers": [{"text": text} for text in answers]}
        paragraphs.append({"context": passage, "qas": [asked]})
    (tmp_path / "dev.json").write_text(json.dumps({"data": [{"paragraphs": paragraphs}]}))
    arguments = ("--recipe", FLOAT, "--evaluation", tmp_path / "dev.json")
    report = programs.succeed("compress", tmp_path / "model", *arguments, "-o", tmp_path / "bundle")
    assert report["evaluation"]["samples"] > 20 and report["quality"]["measure"] == "f1"
    for name, value in squad_scores(pairs).items():
        assert report["evaluation"]["metrics"][name] == pytest.approx(value) and 0.5 < value < 1
    assert run_example(tmp_path / "bundle", question, passage).strip() == found


def test_a_conll_file_with_other_entity_types(programs, tmp_path):
    saved(bert(transformers.BertForTokenClassification, TAGS), tmp_path / "model")
    theirs = ["O", "B-person", "E-person", "S-location", "I-location", "B-product", "I-product"]
    random = np.random.default_rng(0)
    rows = [(text.split(), random.integers(7, size=6)) for text in sentences(40, 6)]
    lines = [json.dumps({"tokens": words, "tags": [TAGS[i] for i in tags]}) for words, tags in rows]
    (tmp_path / "own.jsonl").write_text("\n".join(lines))
    blocks = [
        "\n".join(f"{word} NN {theirs[tag]}" for word, tag in zip(*row, strict=True))
        for row in rows
    ]
    conll = "-DOCSTART- -X- O\n\n# a comment\n" + "\n\n".join(blocks)
    evaluate = ("evaluate", tmp_path / "model", "--evaluation")
    expected = programs.succeed(*evaluate, tmp_path / "own.jsonl")["metrics"]
    for name in ("dev.conll", "dev.txt"):
        (tmp_path / name).write_text(conll, newline="\r\n")
        result = programs.run(*evaluate, tmp_path / name)
        assert result.json["metrics"] == expected and expected["f1"] > 0
        assert "location → LOC, person → PER, product → MISC" in result.errors
    result = programs.run(*evaluate, tmp_path / "dev.conll", "--label", "product=LOC")
    assert "product → LOC" in result.errors and result.json["metrics"] != expected

    (tmp_path / "dev.conll").write_text("the O\ncat\n")
    assert "dev.conll, line 2 has a word" in programs.run(*evaluate, tmp_path / "dev.conll").errors
