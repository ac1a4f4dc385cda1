"""Models that generate, beside transformers' own `generate`, sacreBLEU and jiwer."""

import json
import unicodedata
import zipfile

import jiwer
import numpy as np
import onnx
import pytest
import sacrebleu
import soundfile
import torch
import transformers
from generating_models import CONTEXT, DECODER, PUNCTUATED, save_generating, tokenizer
from generation_judges import OnnxDecoder, divergences, new_tokens
from judge import sqnr
from task_judges import run_example
from text_models import WORDS
from transformers.models.whisper.english_normalizer import BasicTextNormalizer

PROMPTS = ["the cat was not very good", "anna lives"]
RATE = 16000


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "model"


@pytest.fixture
def export(programs, folder):
    def run(*arguments):
        return programs.succeed("compress", folder, *arguments, "-o", folder.with_name("bundle"))

    return run


def encoded(texts, side="right"):
    return tokenizer(chats=False)(texts, padding=True, padding_side=side, return_tensors="pt")


def sentences(count, words=WORDS):
    random = np.random.default_rng(0)
    return [" ".join(random.choice(words, random.integers(3, 9))) for _ in range(count)]


def operators_of(file):
    def types(graph):
        for node in graph.node:
            yield node.op_type
            for attribute in node.attribute:
                yield from types(attribute.g)

    return list(types(onnx.load(file).graph))


def tone(seconds, seed):
    random, times = np.random.default_rng(seed), np.arange(int(seconds * RATE)) / RATE
    return 0.3 * np.sin(random.uniform(500, 9000) * times) + random.normal(0, 0.02, len(times))


@pytest.mark.parametrize("name", ["qwen3", "gemma", "phi", "t5", "bart"])
@torch.no_grad()
def test_a_float_file_writes_what_transformers_does(programs, export, folder, name):
    model, bundle = save_generating(name, folder), folder.with_name("bundle")
    report = export("--preset", "float")
    assert report["verification"]["cached_steps"] > 0
    assert operators_of(bundle / report["model_file"]).count("GroupQueryAttention") == 2
    (expected,) = new_tokens(model, encoded(PROMPTS[:1]), 12)
    assert len(set(expected)) > 2
    for source in (folder, bundle):
        given = programs.succeed("generate", source, "--prompt", PROMPTS[0], "--max-new-tokens", 12)
        assert given["tokens"] == expected
    assert given["text"] == tokenizer(chats=False).decode(expected, skip_special_tokens=True)

    decoder, steps = OnnxDecoder(bundle), np.random.default_rng(0).integers(9, 40, (2, 7))
    if model.config.is_encoder_decoder:
        inputs = encoded(PROMPTS)
        feed = decoder.start(2, {key: tensor.numpy() for key, tensor in inputs.items()})
        wanted = model(**inputs, decoder_input_ids=torch.tensor(steps)).logits
    else:
        inputs, feed = encoded(PROMPTS, "left"), decoder.start(2)
        decoder.step(feed, inputs.input_ids.numpy(), inputs.attention_mask.numpy())
        alone = [encoded([text]).input_ids[0].tolist() for text in PROMPTS]
        rows = [torch.tensor([ids + list(more)]) for ids, more in zip(alone, steps, strict=True)]
        wanted = torch.cat([model(row).logits[:, -steps.shape[1] :] for row in rows])
    actual = np.hstack([decoder.step(feed, column[:, None]) for column in steps.T])
    assert sqnr([wanted.numpy()], [actual]) > 80


@torch.no_grad()
def test_a_chat_model_needs_no_samples_and_stores_its_tied_weight_once(programs, export, folder):
    model, bundle = save_generating("llama", folder), folder.with_name("bundle")
    report = export("--max-drop", "none")
    assert (report["quality"]["verdict"], report["quality"]["samples"]) == ("kept", 32)
    assert report["download_size_bytes"] == (folder / "model.safetensors").stat().st_size
    assert {"tokens_per_second", "float_first_token_ms"} <= report["latency"].keys()
    operators = operators_of(bundle / "model.onnx")
    assert (operators.count("MatMulNBits"), operators.count("RotaryEmbedding")) == (15, 4)
    assert operators.count("SkipSimplifiedLayerNormalization") == 4
    stored = onnx.load(bundle / "model.onnx").graph.initializer
    table = model.lm_head.weight
    assert sum(np.prod(tensor.dims) == table.numel() for tensor in stored) == 1
    assert programs.succeed("verify", bundle)["holds"]

    own = transformers.AutoTokenizer.from_pretrained(bundle)
    turns = zip(sentences(6), sentences(12)[6:], strict=True)
    chats = [
        [{"role": "user", "content": a}, {"role": "assistant", "content": b}] for a, b in turns
    ]
    shared = [{"from": " Human. ", "value": chats[0][0]["content"]}]
    shared.append({"from": "gpt", "value": [{"type": "text", "text": chats[0][1]["content"]}]})
    lines = [json.dumps({"messages": chat}) for chat in [shared, *chats[1:]]]
    (samples := folder.with_name("chats.jsonl")).write_text("\n".join(lines))
    compared = programs.succeed("compare", folder, bundle, "--evaluation", samples)["models"][1]
    rows = [torch.tensor([own.apply_chat_template(chat)["input_ids"]]) for chat in chats]
    decoder = OnnxDecoder(bundle)
    each = torch.cat([divergences(model(ids).logits, decoder.score(ids.numpy())) for ids in rows])
    assert compared["metrics"]["kl"] == pytest.approx(each.mean().item(), 0.02)
    assert compared["float_tokens_per_second"] > 0
    assert any(kernel["operator"] == "MatMulNBits" for kernel in compared["profile"]["operations"])

    answer = programs.succeed("generate", bundle, "--prompt", PROMPTS[0])["text"]
    assert run_example(bundle, PROMPTS[0]).strip() == answer
    assert run_example(bundle).startswith("logits (")


def test_int4_for_decoding_has_gptq_and_wide_groups(export, folder):
    config = transformers.LlamaConfig(**DECODER | {"intermediate_size": 128})
    save_generating("llama", folder)
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    report = export("--preset", "smallest", "--max-drop", "none")
    recipe = json.loads(folder.with_name("bundle").joinpath("recipe.json").read_text())
    assert (recipe["targets"][0]["group_size"], "gptq" in recipe["repair"]) == (64, True)
    assert report["calibration_samples"] > 0


def test_a_prompt_is_never_cut_silently(programs, folder, tmp_path):
    model = save_generating("llama", folder)

    def generate(*arguments):
        return programs.run("generate", folder, *arguments)

    chat = [{"role": "user", "content": PROMPTS[1]}]
    inputs = tokenizer(chats=True).apply_chat_template(
        chat, add_generation_prompt=True, return_tensors="pt"
    )
    (tmp_path / "chat.json").write_text(json.dumps({"messages": chat}))
    short = generate("--input", tmp_path / "chat.json", "--max-new-tokens", 3).json
    assert [short["tokens"]] == new_tokens(model, inputs, 3)
    assert (short["is_whole"], "limit of new tokens" in short["warnings"][0]) == (False, True)

    full = generate("--prompt", "cat " * (CONTEXT - 2), "--raw").json
    assert (len(full["tokens"]), "end of the model's context" in full["warnings"][0]) == (2, True)
    drawn = [generate("--prompt", "a", "--raw", "--temperature", 2, "--seed", s) for s in (1, 1, 2)]
    assert drawn[0].json["tokens"] == drawn[1].json["tokens"] != drawn[2].json["tokens"]

    soundfile.write(tmp_path / "clip.wav", tone(0.2, 0), RATE)
    (tmp_path / "tool.json").write_text(json.dumps([{"role": "tool", "content": "a"}]))
    (tmp_path / "list.json").write_text("[1, 2]")
    for arguments, cause in {
        ("--prompt", "cat " * CONTEXT, "--raw"): f"has {CONTEXT} tokens, but the model takes at",
        ("--prompt", " "): "The prompt is empty",
        ("--input", tmp_path / "clip.wav"): "takes a text, not a clip",
        ("--input", tmp_path / "tool.json"): "no tools",
        ("--input", tmp_path / "list.json"): "list.json is not a chat",
    }.items():
        result = generate(*arguments)
        assert (result.code, cause in result.errors) == (2, True), result.errors


def test_a_model_without_keys_and_values_still_scores_texts(programs, export, folder):
    save_generating("mamba", folder)
    report = export("--preset", "weights", "--format", "pt2")
    assert any("cache cannot be captured" in warning for warning in report["warnings"])
    result = programs.run("generate", folder.with_name("bundle"), "--prompt", "the")
    assert (result.code, "has no key-value cache" in result.errors) == (2, True)


@pytest.mark.parametrize("name", ["llama", "t5"])
def test_a_pt2_has_the_cache_too(programs, export, folder, name):
    model, bundle = save_generating(name, folder), folder.with_name("bundle")
    export("--format", "pt2", "--max-drop", "none")
    answer = programs.succeed("generate", bundle, "--prompt", PROMPTS[0], "--max-new-tokens", 256)
    assert run_example(bundle, PROMPTS[0]).strip() == answer["text"] != ""
    assert programs.succeed("verify", bundle)["holds"]
    with zipfile.ZipFile(bundle / "model.pt2") as archive:
        sizes = [entry.file_size for entry in archive.infolist() if "weight_" in entry.filename]
    tables = {p for p in model.parameters() if p.shape == model.lm_head.weight.shape}
    assert sizes.count(model.lm_head.weight.numel()) == len(tables)


def test_translations_are_scored_as_sacrebleu_does(programs, export, folder, tmp_path):
    model, bundle = save_generating("t5", folder), folder.with_name("bundle")
    model.generation_config.update(sequence_bias=None, no_repeat_ngram_size=1)
    model.generation_config.save_pretrained(folder)
    sources = sentences(9)
    written = new_tokens(model, encoded([f"play {text}" for text in sources]), 100)
    texts = tokenizer(chats=False).batch_decode(written, skip_special_tokens=True)
    endings = sentences(9, [*PUNCTUATED, "a..b", '"x",', "5,-"])
    references = [f"{text[4:]} {end}".strip() for text, end in zip(texts, endings, strict=True)]
    references[0] += " für"
    pairs = list(zip(sources, references, strict=True))
    rows = [json.dumps({"translation": {"de": de, "en": en}}) for en, de in pairs]
    (tmp_path / "pairs.jsonl").write_text("\n".join(rows))

    report = export(
        "--preset", "weights", "--max-drop", "none", "--evaluation", tmp_path / "pairs.jsonl"
    )
    expected = {
        "bleu": pytest.approx(sacrebleu.corpus_bleu(texts, [references]).score),
        "chrf": pytest.approx(sacrebleu.corpus_chrf(texts, [references]).score),
    }
    before, after = (report["evaluation"][key] for key in ("float_metrics", "metrics"))
    assert {name: before[name] for name in expected} == expected
    assert 10 < before["bleu"] < 100
    assert after["chrf_change"] == pytest.approx(after["chrf"] - before["chrf"], abs=1e-9)
    assert report["model_files"] == ["decoder_model_merged.onnx", "encoder_model.onnx"]
    places = [
        {
            tuple(entry.value for entry in tensor.external_data)
            for tensor in onnx.load(bundle / name, load_external_data=False).graph.initializer
            if tensor.external_data
        }
        for name in report["model_files"]
    ]
    assert len(places[0] & places[1]) == 1  # the embedding

    (tmp_path / "pairs.tsv").write_text(
        unicodedata.normalize("NFD", "\n".join(map("\t".join, [("input", "target"), *pairs])))
    )
    (tmp_path / "metric.py").write_text(
        "def f(texts, references):\n"
        "    return {'letters': sum(map(len, texts)), 'higher_is_better': True}"
    )
    command = ("evaluate", folder, "--evaluation", tmp_path / "pairs.tsv")
    assert "get no prefix" in programs.succeed(*command)["warnings"][0]
    given = programs.succeed(*command, "--prefix", "play", "--metric", f"{tmp_path}/metric.py:f")
    assert given["metrics"]["chrf"] == expected["chrf"]
    assert given["metrics"]["letters"] == sum(map(len, texts))


@torch.no_grad()
def test_whisper_hears_what_its_extractor_makes_at_any_length(programs, export, folder, tmp_path):
    model, bundle = save_generating("whisper", folder), folder.with_name("bundle")
    extractor = transformers.AutoFeatureExtractor.from_pretrained(folder)
    sounds = [tone(0.6, seed) for seed in range(4)]
    said, heard, normalize = sentences(4), [], BasicTextNormalizer()
    for index, sound in enumerate(sounds):
        soundfile.write(tmp_path / f"{index}.wav", sound, RATE, "FLOAT")
        inputs = extractor(sound, sampling_rate=RATE, return_tensors="pt")
        heard.append(model.generate(**inputs, task="transcribe", max_length=12)[0].tolist())
    rows = [f"{index}.wav,{text.upper()}!" for index, text in enumerate(said)]
    (clips := tmp_path / "clips.csv").write_text("\n".join(["path,text", *rows]))
    dumped, _ = programs.dump(folder, clips, tmp_path)
    features = extractor(sounds, sampling_rate=RATE, return_tensors="np").input_features
    assert np.abs(dumped["input"][0] - features).max() < 1e-3

    report = export("--preset", "float", "--evaluation", clips)
    texts = tokenizer(chats=False).batch_decode(heard, skip_special_tokens=True)
    expected = jiwer.wer(said, [normalize(text).strip() for text in texts])
    assert report["evaluation"]["metrics"]["wer"] == pytest.approx(expected)
    first = programs.succeed("generate", bundle, "--input", tmp_path / "0.wav")
    assert first["text"] == texts[0] == run_example(bundle, tmp_path / "0.wav").strip()

    pause = np.zeros(int(0.35 * RATE))
    long = np.concatenate([sounds[0], pause, sounds[1], pause, sounds[2]])
    soundfile.write(tmp_path / "long.wav", long, RATE, "FLOAT")
    whole = programs.succeed("generate", bundle, "--input", tmp_path / "long.wav")
    assert "split at pauses" in whole["notes"][0]
    assert len(whole["tokens"]) > 2 * len(first["tokens"])
    assert whole["text"] == run_example(bundle, tmp_path / "long.wav").replace("\n", "")
    refused = programs.run("generate", bundle, "--input", tmp_path / "0.wav", "--language", "fr")
    assert (refused.code, "--language" in refused.errors) == (2, True)
