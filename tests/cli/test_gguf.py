"""--format gguf, beside transformers and llama.cpp's own programs."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from gguf_models import ODD_TEXT, save_for_gguf
from ssh_server import ssh_server
from text_models import WORDS

FORMAT = ("--format", "gguf")
TYPES = ["iq4_xs", "q4_0", "iq4_nl", "q4_k", "q5_0", "q5_k", "q6_k", "q8_0"]


@pytest.fixture
def llama_cpp(install):
    folder = install("llama-cpp") / "programs/bin"

    def run(name, *arguments):
        command = [folder / f"llama-{name}", *arguments]
        done = subprocess.run(command, capture_output=True, check=True, stdin=subprocess.DEVNULL)
        return done.stdout.decode(errors="replace")

    run.folder = folder
    return run


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    """A model's folder, with a file of texts beside it."""
    folder = tmp_path_factory.mktemp("gguf") / "model"
    save_for_gguf("llama", folder)
    random = np.random.default_rng(0)
    folder.with_name("texts.txt").write_text(" ".join(random.choice(WORDS, 5000)))
    return folder


@pytest.fixture
def export(programs, llama, llama_cpp, tmp_path):
    def run(name, scheme, *arguments, **settings):
        recipe = {"targets": [{"scheme": scheme}], "max_drop": "none"} | settings
        return programs.succeed(
            *("compress", llama, *FORMAT, "--recipe", json.dumps(recipe), *arguments),
            *("--calibration", llama.with_name("texts.txt"), "-o", tmp_path / name),
        )

    return run


def sqnr_of(report):
    return report["verification"]["sqnr_db"]


@pytest.mark.parametrize("name", ["llama", "mistral", "qwen2", "qwen3", "gpt2"])
@torch.no_grad()
def test_llama_cpp_reads_and_writes_as_transformers_does(programs, llama_cpp, tmp_path, name):
    model, tokenizer = save_for_gguf(name, tmp_path / "model")
    bundle, file = tmp_path / "bundle", tmp_path / "bundle/model.gguf"
    report = programs.succeed(
        "compress", tmp_path / "model", *FORMAT, "--preset=float", "-o", bundle
    )
    assert sqnr_of(report) > 50
    ids = llama_cpp("tokenize", "-m", file, "--ids", "--no-escape", "-p", ODD_TEXT)
    assert json.loads(ids) == tokenizer.encode(ODD_TEXT).ids
    prompt = torch.tensor([tokenizer.encode("the cat was").ids])
    wanted = model.generate(prompt, max_new_tokens=8, do_sample=False)[0, prompt.shape[1] :]
    written = programs.succeed(
        "generate", bundle, "--prompt", "the cat was", "--max-new-tokens", 8, "--raw"
    )
    assert written["tokens"] == wanted.tolist()


@pytest.mark.parametrize("scheme", TYPES)
def test_each_type_is_as_small_and_as_good_as_llama_cpps_own(
    programs, export, llama, llama_cpp, tmp_path, scheme
):
    export("float", "none")
    report = export("ours", scheme)
    (shorter,) = {layer["scheme"] for layer in report["layers"] if "down_proj" in layer["path"]}
    peer, types = tmp_path / "peer.gguf", ["--token-embedding-type", scheme]
    types += ["--tensor-type", f"ffn_down={shorter}", "--tensor-type", f"attn|ffn={scheme}"]
    llama_cpp("quantize", *types, tmp_path / "float/model.gguf", peer, scheme)
    texts = ("--evaluation", llama.with_name("texts.txt"))
    _, ours, theirs = programs.succeed("compare", llama, tmp_path / "ours", peer, *texts)["models"]
    assert ours["size_bytes"] == theirs["size_bytes"]
    assert ours["metrics"]["sqnr_db"] > theirs["metrics"]["sqnr_db"] - 0.3


@pytest.mark.parametrize("scheme", ["iq4_xs", "q4_k", "q5_0"])
def test_repairs_and_learning_work_on_the_files_own_grids(export, scheme):
    plain = sqnr_of(export("plain", scheme))
    slow = ["clip_search", "scale_search", "gptq", "adaround"]
    assert sqnr_of(export("repaired", scheme, repair=slow)) > plain + 1.5
    learning = ["block_reconstruction", "distillation"]
    assert sqnr_of(export("learned", scheme, repair=learning, time_budget=0.15)) > plain + 0.3


def test_the_search_fills_a_size_with_several_types(programs, export, llama, tmp_path):
    low, high = export("low", "iq4_xs"), export("high", "q6_k")
    limit = (low["size_bytes"] + high["size_bytes"]) / 2
    found = programs.succeed(
        *("search", llama, *FORMAT, "--calibration", llama.with_name("texts.txt"), "--hold-out"),
        *("--max-size", limit / 1e6, "--time-budget", 0, "-o", tmp_path / "found"),
    )
    assert 0.95 * limit < (tmp_path / "found/model.gguf").stat().st_size <= limit
    assert len({layer["scheme"] for layer in found["layers"]} & set(TYPES)) > 2
    assert sqnr_of(found) > sqnr_of(low) + 3
    fitting = [candidate for candidate in found["candidates"] if candidate["meets_budget"]]
    assert min(fitting, key=lambda candidate: candidate["loss"]["value"])["chosen"]


def test_the_default_chats_here_and_runs_on_a_device(programs, llama, llama_cpp, tmp_path):
    bundle = tmp_path / "bundle"
    with ssh_server() as server:
        device = server.address(llama_cpp.folder.parents[1] / "bin/python")
        arguments = ("compress", llama, *FORMAT, "-o", bundle, "--overwrite", "--device")
        lacking = programs.run(*arguments, server.address(), env=server.environment())
        assert "library is missing" in lacking.errors
        report = programs.succeed(*arguments, device, env=server.environment())
    assert {layer["scheme"] for layer in report["layers"]} == {"q8_0", "none"}
    assert report["device_verification"]["holds"]
    assert programs.succeed("verify", bundle)["holds"]
    answer = programs.succeed("generate", bundle, "--prompt", "the cat", "--max-new-tokens", 4)[
        "text"
    ]
    path = {"PATH": f"{llama_cpp.folder}{os.pathsep}{os.environ['PATH']}"}
    example = [sys.executable, bundle / "load_example.py", "the cat"]
    said = subprocess.run(example, capture_output=True, check=True, env=os.environ | path).stdout
    assert answer.strip("\ufffd ") in said.decode(errors="replace")


def test_what_gguf_cannot_hold_is_refused_before_any_work(programs, fixtures, llama, tmp_path):
    def refusal(model, *arguments):
        result = programs.run("compress", model, *FORMAT, *arguments, "-o", tmp_path / "bundle")
        assert (result.code, "Writing" in result.errors) == (2, False), result.errors
        return result.errors

    assert "Hugging Face model that generates" in refusal(fixtures / "stack.pt2")
    assert "byte-pair merges" in refusal(fixtures / "llama")
    pruning = {"targets": [{"pruning": [{"method": "importance", "amount": 0.3}]}]}
    assert "equal width" in refusal(llama, "--recipe", json.dumps(pruning))
    changed = shutil.copytree(llama, tmp_path / "granite")
    settings = json.loads((changed / "config.json").read_text())
    settings |= {"model_type": "granite", "architectures": ["GraniteForCausalLM"]}
    (changed / "config.json").write_text(json.dumps(settings))
    assert 'architecture "granite"' in refusal(changed)


def test_a_broken_file_or_a_missing_runtime_is_named(
    programs, export, llama, tmp_path, monkeypatch
):
    export("bundle", "q8_0")
    whole, cut = tmp_path / "bundle/model.gguf", tmp_path / "cut.gguf"
    cut.write_bytes(whole.read_bytes()[:-5000])
    texts = ("--evaluation", llama.with_name("texts.txt"))
    assert "cannot run the file" in programs.run("compare", llama, cut, *texts).errors
    assert "can compare with others" in programs.run("inspect", whole).errors
    monkeypatch.setenv("BITPRESS_DATA", str(tmp_path / "empty"))
    assert "install-llama-cpp" in programs.run("verify", whole.parent).errors


def test_another_format_says_what_it_takes_in_place_of_blocks(compress):
    result = compress("stack", recipe={"targets": [{"scheme": "q6_k"}]})
    assert "Given int8 dynamic, because only GGUF has Q6_K" in result.errors
