"""Speech, similarity, answers and entities, judged with jiwer, SciPy and SQuAD's definitions."""

import json

import jiwer
import numpy as np
import soundfile
import torch
import transformers
from hub_models import read_rows
from judge import onnx_session, run_session
from scipy.stats import spearmanr
from task_judges import best_answer, squad_scores

WAV2VEC2 = "facebook/wav2vec2-base-960h"


@torch.no_grad()
def check_wav2vec2(context):
    report = context.compress_and_judge(
        f"hf:{WAV2VEC2}", "an4/calibration.csv", "an4/evaluation.csv"
    )
    metrics, bundle = report["evaluation"]["metrics"], context.scratch / "bundle"
    context.table.at_most("points of word error rate gained", 100 * metrics["wer_change"], 1)

    processor = transformers.AutoProcessor.from_pretrained(WAV2VEC2)
    session, rows = (
        onnx_session(bundle / "model.onnx"),
        read_rows(context.data / "an4/evaluation.csv", ","),
    )
    sounds = [soundfile.read(context.data / "an4" / row["path"])[0] for row in rows]
    model, floats, heard = transformers.AutoModelForCTC.from_pretrained(WAV2VEC2), [], []
    for sound in sounds:
        values = processor(sound, sampling_rate=16000, return_tensors="pt")["input_values"]
        outputs = model(values).logits, run_session(session, [values.numpy()])[0]
        for logits, texts in zip(outputs, (floats, heard), strict=True):
            texts.append(" ".join(processor.decode(logits[0].argmax(1)).split()))
    said = [row["text"] for row in rows]
    # The last bit of a value can change a word of an int8 file, so only float can be equal.
    for name, judge in (("wer", jiwer.wer), ("cer", jiwer.cer)):
        error = abs(report["evaluation"]["float_metrics"][name] - judge(said, floats))
        context.table.at_most(f"float {name} from jiwer's {judge(said, floats):.5f}", error, 1e-9)
    gained = jiwer.wer(said, heard) - jiwer.wer(said, floats)
    context.table.at_most("points gained by jiwer", 100 * gained, 1)

    for count in (6, 65):  # about 16 seconds, and three minutes
        lines = ["path,text"]
        for first in range(0, len(rows), count):
            file = context.scratch / f"{count}-{first}.flac"
            soundfile.write(file, np.concatenate(sounds[first : first + count]), 16000)
            lines.append(f"{file},{' '.join(said[first : first + count])}")
        (joined := context.scratch / "joined.csv").write_text("\n".join(lines))
        before, after = (
            context.programs.succeed("evaluate", source, "--evaluation", joined)["metrics"]["wer"]
            for source in (f"hf:{WAV2VEC2}", bundle)
        )
        what = f"{count} clips joined: points gained over {before:.2%}"
        context.table.at_most(what, 100 * (after - before), 1)
    printed = context.run_example(context.data / "an4" / rows[0]["path"])
    context.table.holds("the example transcribes", printed.strip() == heard[0])


def check_stsb(context):
    model = "hf:sentence-transformers/all-MiniLM-L6-v2"
    report = context.compress_and_judge(model, "stsb/calibration.tsv", "stsb/dev.tsv")
    change, bundle = report["evaluation"]["metrics"]["spearman_change"], context.scratch / "bundle"
    context.table.at_most("points of Spearman lost", -100 * change, 0.5)

    tokenizer = transformers.AutoTokenizer.from_pretrained(bundle / "tokenizer")
    session, rows = (
        onnx_session(bundle / "model.onnx"),
        read_rows(context.data / "stsb/dev.tsv", "\t"),
    )
    cosines = []
    for row in rows:
        pair = tokenizer([row["sentence1"], row["sentence2"]], padding=True, return_tensors="np")
        first, second = session.run(None, dict(pair))[0]
        cosines.append(first @ second)
    value = spearmanr(cosines, [float(row["score"]) for row in rows]).statistic
    own = context.programs.succeed(
        "evaluate", bundle, "--evaluation", context.data / "stsb/dev.tsv"
    )
    context.table.at_most(
        f"Spearman from SciPy's {value:.5f}", abs(own["metrics"]["spearman"] - value), 1e-3
    )
    printed = context.run_example(rows[0]["sentence1"], rows[0]["sentence2"])
    context.table.holds(
        "the example gives a cosine", f"{cosines[0]:.2f}"[:3] in printed.splitlines()[-1]
    )


def check_squad(context):
    model = "hf:distilbert/distilbert-base-cased-distilled-squad"
    report = context.compress_and_judge(model, "squad/calibration.json", "squad/dev.json")
    metrics, bundle = report["evaluation"]["metrics"], context.scratch / "bundle"
    context.table.at_most("points of F1 lost", -100 * metrics["f1_change"], 1)

    tokenizer = transformers.AutoTokenizer.from_pretrained(bundle / "tokenizer")
    session, pairs = onnx_session(bundle / "model.onnx"), []

    def run(inputs):
        return session.run(None, {port.name: inputs[port.name] for port in session.get_inputs()})

    for article in json.loads((context.data / "squad/dev.json").read_text())["data"]:
        for paragraph in article["paragraphs"]:
            for asked in paragraph["qas"]:
                texts = asked["question"].strip(), paragraph["context"]
                accepted = [answer["text"] for answer in asked["answers"]]
                pairs.append((best_answer(tokenizer, run, *texts, 384), accepted))
    for name, value in squad_scores(pairs).items():
        context.table.at_most(f"{name} from {value:.5f}", abs(metrics[name] - value), 1e-5)
    context.table.holds("the example answers", context.run_example(*texts).strip() == pairs[-1][0])


def check_wnut(context):
    sets = "wnut17/calibration.conll", "wnut17/dev.conll"
    report = context.compress_and_judge("hf:dslim/bert-base-NER", *sets)["evaluation"]
    context.table.holds("all 300 sentences are read", report["samples"] == 300)
    context.table.at_least("entity F1 in float", report["float_metrics"]["f1"], 0.3)
    printed = context.run_example("Ada Lovelace never saw New York.")
    context.table.holds("the example names entities", "New York: LOC" in printed)
