"""Chat, translation and speech, judged by transformers, Optimum, sacreBLEU and jiwer."""

import json
import statistics
import subprocess
import time
from pathlib import Path

import jiwer
import numpy as np
import sacrebleu
import soundfile
import torch
import transformers
from generation_judges import OnnxDecoder, divergences, new_tokens
from hub_models import read_rows
from huggingface_hub import snapshot_download
from suite import python_with

SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTIONS = ["Why is the sea salty?", "Name three uses of a paper clip, and explain each of them."]
SOURCES = ["translate English to German: The house is old.", "summarize: " + " ".join(QUESTIONS)]
NEW_TOKENS, WINDOW, TIMED_TOKENS, ROUNDS = 32, 256, 64, 7


def optimum_rows(context, inputs):
    python = python_with("optimum", "optimum-onnx==0.1.0", shares_torch=True)
    np.savez(context.scratch / "inputs.npz", **{name: t.numpy() for name, t in inputs.items()})
    script = Path(__file__).with_name("optimum_generate.py")
    command = [python, script, context.scratch / "bundle", context.scratch / "inputs.npz"]
    done = subprocess.run([*command, str(NEW_TOKENS)], check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout.splitlines()[-1])


def greedy_case(context, name):
    """The model, a function from some of the prompts to its inputs, and the prompts' options."""
    if "whisper" in name:
        rows = read_rows(context.data / "an4/evaluation.csv", ",")[:2]
        files = [context.data / "an4" / row["path"] for row in rows]
        extractor = transformers.AutoFeatureExtractor.from_pretrained(name)
        sounds = [soundfile.read(file)[0] for file in files]
        return (
            transformers.AutoModelForSpeechSeq2Seq.from_pretrained(name),
            lambda count: extractor(sounds[:count], sampling_rate=16000, return_tensors="pt"),
            ("--input", files[0]),
        )
    is_t5 = "t5" in name
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        name, padding_side="right" if is_t5 else "left"
    )
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    prompts = texts = SOURCES if is_t5 else QUESTIONS
    if tokenizer.chat_template:
        chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
        texts = tokenizer.apply_chat_template(chats, add_generation_prompt=True, tokenize=False)
    kind = transformers.AutoModelForSeq2SeqLM if is_t5 else transformers.AutoModelForCausalLM
    return (
        kind.from_pretrained(name, dtype=torch.float32),
        lambda count: tokenizer(texts[:count], padding=True, return_tensors="pt"),
        ("--prompt", prompts[0]),
    )


@torch.no_grad()
def check_greedy(context):
    bundle = context.scratch / "bundle"
    names = (SMOLLM, "distilbert/distilgpt2", "google-t5/t5-small", "google/flan-t5-small")
    for name in (*names, "openai/whisper-tiny"):
        model, inputs_of, prompt = greedy_case(context, name)
        options = ("--preset", "float", "--overwrite", "-o", bundle)
        context.programs.succeed("compress", f"hf:{name}", *options)
        (expected,) = new_tokens(model, inputs_of(1), NEW_TOKENS)
        for title, source in (("model", f"hf:{name}"), ("bundle", bundle)):
            given = context.programs.succeed(
                "generate", source, *prompt, "--max-new-tokens", NEW_TOKENS
            )
            what = f"{name}: the {title}'s {len(expected)} tokens are transformers'"
            context.table.holds(what, given["tokens"] == expected)
        padded = inputs_of(2)
        wanted = model.generate(**padded, max_new_tokens=NEW_TOKENS, do_sample=False).tolist()
        what = f"{name}: so are Optimum's, in a padded batch"
        context.table.holds(what, optimum_rows(context, padded) == wanted)


def rate_of(step, prompt):
    """Tokens a second after the prompt. `step` takes ids and gives logits, with its own cache."""
    logits = step(prompt)
    start = time.perf_counter()
    for _ in range(TIMED_TOKENS):
        logits = step(np.asarray(logits[:, -1:]).argmax(-1))
    return TIMED_TOKENS / (time.perf_counter() - start)


def speed_over(context, title, least, *contenders):
    """Each contender gives a fresh `step`. They take turns, on one thread."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMOLLM)
    chat = [{"role": "user", "content": QUESTIONS[1]}]
    prompt = np.array(
        [tokenizer.apply_chat_template(chat, add_generation_prompt=True)["input_ids"]]
    )
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    rounds = [[rate_of(fresh(), prompt) for fresh in contenders] for _ in range(ROUNDS)]
    torch.set_num_threads(threads)
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    what = f"speed over {title}: {ours:.1f} and {theirs:.1f} tokens a second"
    context.table.at_least(what, statistics.median(a / b for a, b in rounds), least)


def stepper(decoder):
    def fresh():
        feed = decoder.start(1)
        return lambda ids: decoder.step(feed, ids)

    return fresh


def mean_divergences(context, model, decoders, every):
    text = (context.data / "wikitext2/test.txt").read_text(encoding="utf-8")
    ids = transformers.AutoTokenizer.from_pretrained(SMOLLM)(text, return_tensors="pt").input_ids
    nats = []
    for window in ids.split(WINDOW, 1)[:-1:every]:
        expected = model(window).logits
        nats.append([divergences(expected, d.score(window.numpy())).mean() for d in decoders])
    return np.mean(nats, 0)


@torch.no_grad()
def check_chat(context):
    bundle, start = context.scratch / "bundle", time.monotonic()
    report = context.programs.succeed("compress", f"hf:{SMOLLM}", "-o", bundle)
    quality, size = report["quality"], report["size_bytes"]
    context.table.holds(
        f"a verdict without samples, in {time.monotonic() - start:.0f} s",
        quality["verdict"] == "kept",
    )
    context.table.row("layers raised", len(quality["raised"]))
    sizes = f"{size / report['float_size_bytes']:.3f}, {size / report['download_size_bytes']:.3f}"
    context.table.row("size over float and over the download", sizes)
    model = transformers.AutoModelForCausalLM.from_pretrained(SMOLLM, dtype=torch.float32)
    (nats,) = mean_divergences(context, model, [OnnxDecoder(bundle)], 6)
    context.table.at_most("KL on every sixth window of WikiText-2", nats, 0.02)

    def in_pytorch():
        cache = transformers.DynamicCache()
        return lambda ids: model(torch.tensor(ids), past_key_values=cache).logits

    speed_over(context, "PyTorch", 2.5, stepper(OnnxDecoder(bundle, 1)), in_pytorch)
    answer = context.programs.succeed("generate", bundle, "--prompt", QUESTIONS[0])["text"]
    # Its newer ONNX Runtime rounds differently, so the answer may take another turn.
    context.table.holds(
        "the example chats", context.run_example(QUESTIONS[0]).split()[:5] == answer.split()[:5]
    )
    _, inputs_of, _ = greedy_case(context, SMOLLM)
    context.table.holds("Optimum generates from it", len(optimum_rows(context, inputs_of(2))) == 2)


@torch.no_grad()
def check_chat_int4(context):
    bundle, peer = context.scratch / "bundle", context.scratch / "peer"
    samples = ("--calibration", context.data / "wikitext2/calibration.txt", "--max-drop", "none")
    context.programs.succeed(
        "compress", f"hf:{SMOLLM}", "--preset", "smallest", *samples, "-o", bundle
    )
    python = python_with("genai", "onnxruntime-genai==0.18.0", "onnx_ir", shares_torch=True)
    source = snapshot_download(SMOLLM, allow_patterns=["*.json", "*.safetensors"])
    # onnx comes first, since it needs a newer libstdc++ than the one that the builder would load.
    start = (
        "import onnx, runpy; runpy.run_module('onnxruntime_genai.models.builder', {}, '__main__')"
    )
    builder = [python, "-c", start, "-i", source, "-o", peer]
    options = [
        "-p",
        "int4",
        "-e",
        "cpu",
        "-c",
        context.scratch,
        "--extra_options",
        "hf_token=false",
    ]
    subprocess.run([*builder, *options], check=True, capture_output=True)
    sizes = [sum(f.stat().st_size for f in at.glob("model.onnx*")) / 1e6 for at in (bundle, peer)]
    context.table.row("MB, and the model builder's", "{:.1f}, {:.1f}".format(*sizes))

    def both(threads):
        own, other = (OnnxDecoder(at, threads, ["model.onnx"]) for at in (bundle, peer))
        other.ports = {
            name: own.ports[name] for name in other.ports
        }  # it leaves a head's size open
        return own, other

    model = transformers.AutoModelForCausalLM.from_pretrained(SMOLLM, dtype=torch.float32)
    ours, theirs = mean_divergences(context, model, both(1), 18)
    context.table.at_most(f"KL over the builder's: {ours:.3f} and {theirs:.3f}", ours / theirs, 1)
    speed_over(context, "the builder's file", 1, *map(stepper, both(1)))


def check_speed_and_change(context, report, name, loss):
    latency = report["latency"]
    context.table.at_most(f"points of {name}", loss, 1)
    context.table.at_least("a whole answer's speed over float's", latency["speedup"], 1)
    for key in ("first_token_ms", "tokens_per_second"):
        context.table.row(key, f"{latency['float_' + key]:.1f} → {latency[key]:.1f}")


@torch.no_grad()
def check_translation(context):
    name, test = "google-t5/t5-small", "multi30k/test.tsv"
    report = context.compress_and_judge(f"hf:{name}", "multi30k/calibration.tsv", test)
    check_speed_and_change(
        context, report, "chrF lost", -report["evaluation"]["metrics"]["chrf_change"]
    )
    model, tokenizer = (
        transformers.AutoModelForSeq2SeqLM.from_pretrained(name),
        transformers.AutoTokenizer.from_pretrained(name),
    )
    pairs = [line.split("\t") for line in (context.data / test).read_text().splitlines()[1:]]
    sources = [f"translate English to German: {english}" for english, _ in pairs]
    inputs, references = (
        tokenizer(sources, padding=True, return_tensors="pt"),
        [[de for _, de in pairs]],
    )
    texts = tokenizer.batch_decode(new_tokens(model, inputs, 100), skip_special_tokens=True)
    for key, judge in (("bleu", sacrebleu.corpus_bleu), ("chrf", sacrebleu.corpus_chrf)):
        score = judge(texts, references).score
        error = abs(report["evaluation"]["float_metrics"][key] - score)
        context.table.at_most(f"float {key} from sacreBLEU's {score:.4f}", error, 1e-6)
    answer = context.programs.succeed(
        "generate", context.scratch / "bundle", "--prompt", sources[0]
    )
    context.table.holds(
        "the example translates", context.run_example(sources[0]).strip() == answer["text"]
    )


@torch.no_grad()
def check_whisper(context):
    name, bundle = "openai/whisper-base", context.scratch / "bundle"
    report = context.compress_and_judge(f"hf:{name}", "an4/calibration.csv", "an4/evaluation.csv")
    gained = 100 * report["evaluation"]["metrics"]["wer_change"]
    check_speed_and_change(context, report, "word error rate gained", gained)
    processor = transformers.AutoProcessor.from_pretrained(name)
    model, rows = (
        transformers.AutoModelForSpeechSeq2Seq.from_pretrained(name),
        read_rows(context.data / "an4/evaluation.csv", ","),
    )
    sounds, heard = [soundfile.read(context.data / "an4" / row["path"])[0] for row in rows], []
    for first in range(0, len(sounds), 10):
        inputs = processor(sounds[first : first + 10], sampling_rate=16000, return_tensors="pt")
        heard += processor.batch_decode(model.generate(**inputs), skip_special_tokens=True)
    normalize = processor.tokenizer.normalize
    rate = jiwer.wer([normalize(row["text"]) for row in rows], list(map(normalize, heard)))
    error = abs(report["evaluation"]["float_metrics"]["wer"] - rate)
    context.table.at_most(f"float wer from jiwer's {rate:.5f}", error, 1e-9)

    soundfile.write(long := context.scratch / "long.flac", np.concatenate(sounds[:25]), 16000)
    whole = context.programs.succeed("generate", bundle, "--input", long)
    last = normalize(heard[24]).split()[-1]
    what = f"{soundfile.info(long).duration:.0f} seconds are transcribed to their last word"
    context.table.holds(what, whole["is_whole"] and last in normalize(whole["text"])[-20:])
    context.table.holds("the example transcribes", len(context.run_example(long).splitlines()) > 2)


def check_billion(context):
    """The largest process counts, Python's too."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 2048, "intermediate_size": 5632, "num_hidden_layers": 21}
    config = transformers.AutoConfig.from_pretrained(
        SMOLLM, **sizes, num_attention_heads=32, num_key_value_heads=4, initializer_range=0.02
    )
    model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    count, folder = model.num_parameters(), context.scratch / "model"
    model.save_pretrained(folder)
    del model
    transformers.AutoTokenizer.from_pretrained(SMOLLM).save_pretrained(folder)
    start = time.monotonic()
    peak, report = context.programs.peak_memory(
        "compress", folder, "-o", context.scratch / "bundle"
    )
    what = f"{count / 1e9:.2f} billion parameters verify, in {time.monotonic() - start:.0f} s"
    context.table.holds(what, report["verification"]["holds"] and count >= 1e9)
    context.table.at_most("peak memory over the float32 size", peak / (4 * count), 0.75)
