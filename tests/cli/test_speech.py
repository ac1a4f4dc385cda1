"""Speech recognizers, judged by jiwer."""

import json

import jiwer
import numpy as np
import pytest
import soundfile
import torch
import transformers
from judge import run_bundle, sqnr
from task_judges import run_example, save_with_card
from torch import nn

RATE, FRAME = 8000, 400
ALPHABET = ["", " ", "A", "B", "C", "'"]
CARD = {"audio": {"sample_rate": RATE}, "alphabet": ALPHABET}
SPOKEN = ["AB CAB", "A'B BB C", "CAB A", "C"]
WRITTEN = ["Ab, cab!", "a\u2019b bb-a", "cab a b", ""]


class ToneReader(nn.Module):
    """Hears each letter as a tone of its own, and silence as the blank."""

    def __init__(self):
        super().__init__()
        self.filters = nn.Conv1d(1, 10, FRAME, FRAME, bias=False)
        phases = torch.arange(FRAME) * torch.arange(1, 6)[:, None] * 2 * torch.pi * 400 / RATE
        self.filters.weight.data = torch.cat([phases.sin(), phases.cos()])[:, None] / FRAME

    def forward(self, sound):
        energies = self.filters(sound[:, None]).square()
        tones = (energies[:, :5] + energies[:, 5:]).mT
        return nn.functional.pad(tones, (1, 0), value=0.02) * 100


def sound_of(text, rate):
    times = np.arange(rate * 3 // 20) / rate
    tones = [0.5 * np.sin(2 * np.pi * 400 * ALPHABET.index(letter) * times) for letter in text]
    return np.concatenate([part for tone in tones for part in (tone, 0 * tone)])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    file = tmp_path_factory.mktemp("speech") / "model.pt2"
    return save_with_card(ToneReader(), torch.zeros(2, RATE), file, CARD, free=(0, 1))


def write_list(folder, spoken, written, ending="wav", rate=RATE):
    rows = ["path\ttext"]
    for index, text in enumerate(spoken):
        sound = sound_of(text, rate)
        soundfile.write(folder / f"{index}.{ending}", np.stack([1.5 * sound, sound / 2], 1), rate)
        rows.append(f"{index}.{ending}\t{written[index]}")
    (folder / "list.tsv").write_text("\n".join(rows))
    return folder / "list.tsv"


@pytest.mark.parametrize(
    ("ending", "rate"), [("wav", 8000), ("flac", 44100), ("mp3", 22050), ("ogg", 48000)]
)
def test_error_rates_are_jiwers_in_any_format_and_rate(programs, model, tmp_path, ending, rate):
    samples = write_list(tmp_path, SPOKEN, WRITTEN, ending, rate)
    metrics = programs.succeed("evaluate", model, "--evaluation", samples)["metrics"]
    plain = ["AB CAB", "A'B BB A", "CAB A B", ""]
    assert metrics["wer"] == pytest.approx(jiwer.wer(plain, SPOKEN)) and metrics["wer"] > 0
    assert metrics["cer"] == pytest.approx(jiwer.cer(plain, SPOKEN))


def test_a_long_clip_is_heard_in_windows_and_a_short_one_is_padded(programs, model, tmp_path):
    random = np.random.default_rng(0)
    text = " ".join("".join(random.choice(list("ABC"), 3)) for _ in range(80))  # 96 seconds
    clips = tmp_path / "clips"
    clips.mkdir()
    soundfile.write(clips / "long.flac", sound_of(text, RATE), RATE)
    soundfile.write(clips / "click.wav", np.zeros(5), RATE)
    (clips / "long.txt").write_text(text)
    (clips / "click.txt").write_text("")
    result = programs.run("evaluate", model, "--evaluation", clips)
    assert result.json["samples"] == 5 and result.json["metrics"]["cer"] == 0
    assert "overlapping windows of 30 seconds: 1 of 2" in result.errors

    programs.succeed("compress", model, "--preset", "weights", "-o", tmp_path / "bundle")
    assert run_example(tmp_path / "bundle", clips / "long.flac").strip() == text


@pytest.mark.parametrize("ending", ["wav", "flac", "ogg"])
def test_a_damaged_clip_is_named_before_any_work(programs, model, tmp_path, ending):
    samples = write_list(tmp_path, [text * 9 for text in SPOKEN], WRITTEN, ending)
    clip = tmp_path / f"2.{ending}"
    whole = clip.read_bytes()
    for content in (whole[: len(whole) * 3 // 4], b"", b"not a sound" * 99):
        clip.write_bytes(content)
        result = programs.run("compress", model, "--calibration", samples, "-o", tmp_path / "out")
        assert result.code == 2 and clip.name in result.errors
        assert "Calibrating" not in result.errors
    clip.unlink()
    result = programs.run("evaluate", model, "--evaluation", samples)
    assert f'list.tsv, line 4: there is no file "{clip.name}"' in result.errors


def test_agreeing_words_decide_without_transcripts_and_differences_are_marked(
    programs, model, tmp_path
):
    samples = write_list(tmp_path, SPOKEN, WRITTEN)
    arguments = ("--preset", "weights", "--calibration", tmp_path, "-o", tmp_path / "bundle")
    assert programs.succeed("compress", model, *arguments)["quality"]["measure"] == "changed_words"

    deaf = ToneReader()
    deaf.filters.weight.data[[3, 8]] = 0  # to C
    other = save_with_card(deaf, torch.zeros(2, RATE), tmp_path / "deaf.pt2", CARD, free=(0, 1))
    arguments = ("--evaluation", samples, "--report", tmp_path / "report.html")
    metrics = programs.succeed("compare", model, other, *arguments)["models"][1]["metrics"]
    assert metrics["word_agreement"] == pytest.approx(1 - 4 / 8)
    assert metrics["wer_change"] == pytest.approx(1 / 8)
    assert 'line-through">C</span>' in (tmp_path / "report.html").read_text()


@torch.no_grad()
def test_a_hub_wav2vec2_is_fed_and_read_as_by_its_processor(programs, tmp_path):
    torch.manual_seed(0)
    tokens = ["<pad>", "<s>", "</s>", "<unk>", "|", *"ABC"]
    (tmp_path / "vocab.json").write_text(json.dumps({t: i for i, t in enumerate(tokens)}))
    tokenizer = transformers.Wav2Vec2CTCTokenizer(tmp_path / "vocab.json")
    extractor = transformers.Wav2Vec2FeatureExtractor()
    config = transformers.Wav2Vec2Config(
        **{"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2},
        **{"conv_dim": [16, 16], "conv_stride": [40, 20], "conv_kernel": [40, 20]},
        **{"num_hidden_layers": 1, "vocab_size": len(tokens), "initializer_range": 0.3},
    )
    hub, folder = transformers.Wav2Vec2ForCTC(config).eval(), tmp_path / "model"
    hub.lm_head.bias[1:4] = -50
    for part in (hub, tokenizer, extractor):
        part.save_pretrained(folder)
    samples, bundle = write_list(tmp_path, SPOKEN, SPOKEN, rate=16000), tmp_path / "bundle"
    arguments = ("--recipe", '{"workflow": "none"}', "--evaluation", samples, "-o", bundle)
    metrics = programs.succeed("compress", folder, *arguments)["evaluation"]["metrics"]
    heard = []
    for index in range(len(SPOKEN)):
        sound = soundfile.read(tmp_path / f"{index}.wav")[0].mean(1)
        values = extractor(sound, sampling_rate=16000, return_tensors="pt")["input_values"]
        logits = hub(values).logits
        assert sqnr([logits.numpy()], run_bundle(bundle, [values.numpy()])) > 70
        heard.append(" ".join(tokenizer.decode(logits[0].argmax(1)).split()))
    said = [text.replace("'", "") for text in SPOKEN]  # which this model cannot write
    assert metrics["cer"] == pytest.approx(jiwer.cer(said, heard))
