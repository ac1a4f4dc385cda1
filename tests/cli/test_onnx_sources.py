"""Existing ONNX files as sources. ONNX Runtime, on the original file, is the judge."""

import collections
import json
import subprocess
import sys

import numpy as np
import onnx
import onnx_models as files
import pytest
from judge import onnx_session, run_bundle, run_session, sqnr
from onnx_models import model_of, noise, tokens
from onnxruntime.transformers.float16 import convert_float_to_float16
from PIL import Image

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(autouse=True)
def _no_python(monkeypatch, tmp_path):
    monkeypatch.setenv("BITPRESS_PYTHON", str(tmp_path / "no-python"))


@pytest.fixture
def saved(tmp_path):
    def save(model, name="model.onnx", **options):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        onnx.save(model, tmp_path / name, **options)
        return tmp_path / name

    return save


@pytest.fixture
def imported(programs, saved, tmp_path):
    """Checks a model's import and float export on some inputs, and counts its operators."""

    def run(model, *inputs, kept=()):
        expected = run_session(onnx_session(saved(model)), inputs)
        np.savez(tmp_path / "inputs.npz", *inputs)
        tool = programs.cli.with_name("import_onnx")
        found = json.loads(subprocess.run([tool, tmp_path], check=True, capture_output=True).stdout)
        assert (found.get("error"), found.get("kept")) == (None, list(kept))
        assert sqnr(expected, list(np.load(tmp_path / "outputs.npz").values())) > 100
        assert sqnr(expected, run_session(onnx_session(tmp_path / "exported.onnx"), inputs)) > 100
        return collections.Counter(name.removeprefix("aten.") for name in found["operators"])

    return run


@pytest.fixture
def compressed(programs, tmp_path):
    def run(file, *options, **samples):
        if samples:
            np.savez(tmp_path / "samples.npz", **samples)
            options += ("--calibration", tmp_path / "samples.npz")
        output = ("--output", tmp_path / "bundle", "--overwrite")
        report = programs.succeed("compress", file, *options, *output)
        programs.succeed("verify", tmp_path / "bundle")
        return report, tmp_path / "bundle" / report["model_file"]

    return run


def declarations(file):
    model = onnx.load(file)
    metadata = [entry for entry in model.metadata_props if not entry.key.startswith("bitpress_")]
    return [*model.graph.input, *model.graph.output, *metadata, model.doc_string]


def module_paths(programs, file):
    return {module["path"] for module in programs.succeed("inspect", file)["modules"]}


def encoder(file, opset=14, **options):
    axes = {0: "batch", 1: "length"}
    return files.export_from_pytorch(files.Encoder, tokens(2, 7), axes, opset, file, **options)


def segmenter(file, opset=17):
    inputs, axes = {"images": noise(2, 3, 16, 16)}, {0: "batch", 2: "height", 3: "width"}
    return files.export_from_pytorch(files.Segmenter, inputs, axes, opset, file)


@pytest.mark.parametrize("opset", [14, 17, 20])
def test_norms_gelu_and_attention_are_recognized(imported, tmp_path, opset):
    operators = imported(encoder(tmp_path / "model.onnx", opset), *tokens(3, 11).values())
    assert (operators["layer_norm"], operators["gelu"], operators["linear"]) == (1, 2, 4)
    assert operators["scaled_dot_product_attention"] == 2
    assert not {"matmul", "softmax", "erf", "tanh", "mean"} & set(operators)


@pytest.mark.parametrize("opset", [11, 13, 18])
def test_free_image_sizes_hold(imported, tmp_path, opset):
    operators = imported(segmenter(tmp_path / "model.onnx", opset), noise(3, 3, 21, 34))
    assert (operators["hardswish"], operators["silu"], operators["conv2d"]) == (1, 1, 2)


def test_recurrent_layers_are_imported(imported, tmp_path):
    inputs, axes = {"steps": noise(1, 5, 8)}, {0: "batch", 1: "time"}
    model = files.export_from_pytorch(files.Recurrent, inputs, axes, 17, tmp_path / "model.onnx")
    operators = imported(model, noise(3, 9, 8))
    assert (operators["lstm"], operators["gru"]) == (1, 1)


def test_channels_last_is_permuted_once(imported):
    operators = imported(files.channels_last(), noise(3, 16, 16, 3))
    assert (operators["permute"], operators["batch_norm"]) == (1, 1)


def test_a_keras_layer_norm_is_recognized(imported):
    assert imported(files.keras_norm(), noise(2, 6, 8)) == {"layer_norm": 1}


def test_the_runtimes_fused_operators_are_taken_apart(imported):
    assert imported(files.fused_encoder(), *tokens(3, 9, np.int32).values())["linear"] == 5
    assert imported(files.fused_convolution(), noise(3, 4, 6, 6))["conv2d"] == 1


@pytest.mark.parametrize("shift", [-1, 1])
def test_branches_and_functions_are_imported(imported, shift):
    operators = imported(files.branches(), noise(3, 64) + shift)
    assert (operators["higher_order.cond"], operators["tanh"], operators["neg"]) == (1, 1, 0)


def test_rare_operators_are_written_back(imported, compressed, programs, saved, tmp_path):
    kept = ("LRN", "Loop", "SequenceAt", "Softmax")
    imported(files.rare_operators(), noise(3, 3, 8, 8), kept=kept)
    file, x = saved(files.rare_operators()), noise(64, 3, 8, 8)
    report, written = compressed(file, "--preset", "static", x=x)
    assert [layer["scheme"] for layer in report["layers"]].count("int8_static") == 2
    assert declarations(written) == declarations(file)
    types = collections.Counter(node.op_type for node in onnx.load(written).graph.node)
    assert [types[name] for name in ("LRN", "Loop", "SplitToSequence")] == [1, 1, 1]
    assert sqnr(*(run_session(onnx_session(f), [x]) for f in (file, written))) > 25
    refusal = programs.run("compress", file, "--format", "pt2", "--output", tmp_path / "pt2")
    assert refusal.code == 2
    assert "LRN, Loop" in refusal.errors


def test_axes_of_one_name_may_differ_if_the_original_lets_them(imported):
    text = """pair (float[N, L, 4] source, float[N, L, 4] target) => (float[N, ?] y) {
        shape = Shape(target) ones = Expand(one, shape) both = Concat <axis = 1> (source, ones)
        y = Flatten(both) }"""
    imported(model_of(text, one=np.float32(1)), noise(2, 5, 4), noise(2, 7, 4))


def test_a_list_of_findings_may_be_empty(imported):
    text = """first (float[8] x) => (float[?] y) {
        is_high = Greater(x, high) places = NonZero(is_high) first = Slice(places, zero, one, one)
        flat = Reshape(first, free) found = Gather(x, flat) y = Concat <axis = 0> (x, found) }"""
    numbers = {"zero": np.array([0]), "one": np.array([1]), "free": np.array([-1])}
    model = model_of(text, high=np.float32(10), **numbers)
    for shift in (0, 20):
        imported(model, noise(8) + shift, kept=["NonZero"])


def test_an_input_with_a_default_is_named(programs, saved):
    text = (
        "net (float[N, 8] x, float gain) => (float[N, 8] y) { a = MatMul(x, w) y = Mul(a, gain) }"
    )
    file = saved(model_of(text, w=(8, 8), gain=np.float32(2)))
    assert "does not take them: gain" in programs.run("inspect", file).errors


def test_the_original_is_the_baseline(compressed, tmp_path):
    file = tmp_path / "model.onnx"
    encoder(file, do_constant_folding=False)
    report, written = compressed(file, "--preset", "dynamic", **tokens(64, 9))
    assert report["float_size_bytes"] == file.stat().st_size
    assert declarations(written) == declarations(file)
    tables = [t for t in onnx.load(written).graph.initializer if sorted(t.dims) == [20, 32]]
    assert [table.data_type for table in tables] == [onnx.TensorProto.INT8]  # tied, and stored once


@pytest.mark.parametrize("kind", ["encoder", "segmenter", "branches"])
def test_a_pt2_loads_in_pytorch(compressed, saved, tmp_path, kind):
    file = tmp_path / "model.onnx"
    model, inputs = {
        "encoder": lambda: (encoder(file), list(tokens(3, 11).values())),
        "segmenter": lambda: (segmenter(file), [noise(3, 3, 21, 34)]),
        "branches": lambda: (files.branches(), [noise(3, 64)]),
    }[kind]()
    _, written = compressed(saved(model), "--preset", "weights", "--format", "pt2")
    assert sqnr(run_session(onnx_session(file), inputs), run_bundle(written.parent, inputs)) > 30


def test_modules_are_named_by_scopes_weights_or_blocks(programs, saved, tmp_path):
    model = segmenter(tmp_path / "model.onnx")
    assert {"down.0", "down.4", "up.1"} <= module_paths(programs, saved(model))
    assert "net.layer_b" in module_paths(programs, saved(files.channels_last()))
    model = encoder(tmp_path / "model.onnx")
    for node in model.graph.node:
        node.name = ""
    assert {"words", "project", "mix.0", "mix.2"} <= module_paths(programs, saved(model))
    residual = """net (float[N, 8] x) => (float[N, 8] y) {
        a = MatMul(x, v) b = MatMul(a, w) c = Add(a, b) d = MatMul(c, u) y = Add(c, d) }"""
    paths = module_paths(programs, saved(model_of(residual, u=(8, 8), v=(8, 8), w=(8, 8))))
    assert paths == {"", "block1", "block1.linear1", "block1.linear2", "block2", "block2.linear1"}


def test_a_folded_convolution_is_named_by_its_weight(programs, saved):
    text = 'net (float[N, 3, 4, 4] x) => (float[N, 8, 4, 4] y) { y = Conv(x, "stem.conv.weight") }'
    model = model_of(text, **{"stem.conv.weight": (8, 3, 1, 1)})
    scopes = {
        "name_scopes": ["", "stem", "stem.bn", "getitem"],
        "class_hierarchy": ["net.Net", "net.Stem", "torch.nn.BatchNorm2d", "getitem"],
    }
    for key, value in scopes.items():
        model.graph.node[0].metadata_props.add(key=f"pkg.torch.onnx.{key}", value=str(value))
    modules = programs.succeed("inspect", saved(model))["modules"]
    found = [(module["path"], module["type"], module["parameters"]) for module in modules]
    assert found == [("", "Net", 24), ("stem", "Stem", 24), ("stem.conv", "Conv", 24)]


def test_a_recipe_names_its_modules(compressed, tmp_path):
    segmenter(file := tmp_path / "model.onnx")
    recipe = {"version": 1, "targets": [{"module_path": "down.4", "scheme": "int8_weight_only"}]}
    (tmp_path / "recipe.json").write_text(json.dumps(recipe))
    _, written = compressed(file, "--recipe", tmp_path / "recipe.json")
    stored = onnx.load(written).graph.initializer
    assert [t.name for t in stored if t.data_type == onnx.TensorProto.INT8] == [
        "down.4.weight_int8"
    ]


def test_float16_ports_are_kept(compressed, saved, tmp_path):
    file = saved(convert_float_to_float16(segmenter(tmp_path / "model.onnx")))
    images = noise(32, 3, 16, 16).astype(np.float16)
    _, written = compressed(file, "--preset", "static", images=images)
    assert declarations(written) == declarations(file)
    assert sqnr(*(run_session(onnx_session(f), [images]) for f in (file, written))) > 25


def test_a_scikit_learn_classifier_keeps_its_labels_and_maps(compressed, saved):
    file, rows = saved(files.scikit_learn()), noise(200, 32)
    report, written = compressed(file, "--preset", "weights", X=rows)
    assert report["quality"]["verdict"] == "kept"
    assert report["size_bytes"] < report["float_size_bytes"] / 2
    (labels, maps), (given, given_maps) = (
        run_session(onnx_session(f), [rows]) for f in (file, written)
    )
    assert (labels == given).mean() > 0.97
    assert given_maps[0] == pytest.approx(maps[0], abs=0.05)
    example = [sys.executable, written.with_name("load_example.py")]
    assert (
        b"probabilities (8, 3)" in subprocess.run(example, check=True, capture_output=True).stdout
    )


def test_noise_stays_inside_the_file(compressed, saved):
    file = saved(files.noisy())
    report, written = compressed(file, "--preset", "weights", x=noise(64, 64))
    assert report["quality"]["loss"] < 0.1
    assert declarations(written) == declarations(file)
    session, zeros = onnx_session(written), np.zeros((100, 64), np.float32)
    first, second = (run_session(session, [zeros])[0] for _ in range(2))
    assert np.std(first - second) == pytest.approx(2**0.5, rel=0.1)


def test_outputs_of_varying_length_are_compared(compressed, programs, saved, tmp_path):
    file = saved(files.suppression())
    report, written = compressed(file, "--preset", "weights", x=noise(200, 64))
    assert 0 < report["quality"]["loss"] < 1
    assert declarations(written) == declarations(file)
    samples = ("--evaluation", tmp_path / "samples.npz")
    assert len(programs.succeed("compare", file, written.parent, *samples)["models"]) == 2


def test_a_signal_is_verified_in_order_and_gets_no_verdict(compressed, programs, saved, tmp_path):
    file = saved(files.voice())
    report, _ = compressed(file, x=noise(64, 64))
    assert report["quality"]["verdict"] == "unchecked"
    assert [layer["scheme"] for layer in report["quality"]["raised"]] == ["int8_weight_only"]
    assert 35 < report["verification"]["sqnr_db"] < 50  # as int8 weights give
    samples = ("--calibration", tmp_path / "samples.npz", "-o", tmp_path / "int4")
    refusal = programs.run("compress", file, "--preset", "smallest", *samples)
    assert (refusal.code, "metric of your own" in refusal.errors) == (2, True)


def test_photos_reach_a_channels_last_model(programs, compressed, saved, tmp_path):
    file, photos = saved(files.channels_last()), tmp_path / "photos"
    pixels = np.random.default_rng(0).integers(0, 256, (16, 16, 16, 3), np.uint8)
    pixels[::2, :, :, 0] //= 8
    scores = run_session(onnx_session(file), [pixels.astype(np.float32) / 255])[0]
    photos.mkdir()
    for i, photo in enumerate(pixels):
        Image.fromarray(photo).save(photos / f"{i}.png")
    rows = "".join(f"photos/{i}.png,{label}\n" for i, label in enumerate(scores.argmax(1)))
    (tmp_path / "list.csv").write_text("file,label\n" + rows)
    samples = ("--evaluation", tmp_path / "list.csv", "--preprocessing", "plain")
    assert programs.succeed("evaluate", file, *samples)["metrics"]["top1"] == 1
    _, written = compressed(file, "--preset", "float", *samples)
    example = [sys.executable, written.with_name("load_example.py"), photos / "1.png"]
    best = np.exp(scores[1]).max() / np.exp(scores[1]).sum()
    assert (
        f"{best:.1%}" in subprocess.run(example, check=True, capture_output=True, text=True).stdout
    )


def test_external_data_is_read_from_the_files_folder_only(programs, compressed, saved, tmp_path):
    options = {"save_as_external_data": True, "location": "weights.bin", "size_threshold": 100}
    file = saved(files.branches(), "inside/model.onnx", **options)
    report, _ = compressed(file, "--preset", "weights")
    assert report["float_size_bytes"] == sum(part.stat().st_size for part in file.parent.iterdir())
    (file.parent / "weights.bin").rename(tmp_path / "weights.bin")
    assert "weights.bin" in programs.run("compress", file, "-o", tmp_path / "out").errors
    file.write_bytes(file.read_bytes().replace(b"weights.bin", b"../ghts.bin"))
    (tmp_path / "weights.bin").rename(tmp_path / "ghts.bin")
    refusal = programs.run("compress", file, "-o", tmp_path / "out")
    assert (refusal.code, "outside" in refusal.errors) == (2, True)


def test_a_folder_gives_the_task_and_the_preprocessing(programs, compressed, saved, tmp_path):
    text = """net (float[N, 3, 8, 8] pixel_values) => (float[N, 2] logits) {
        flat = Flatten(pixel_values) logits = MatMul(flat, head) }"""
    saved(model_of(text, head=(192, 2)), "onnx/model.onnx")
    saved(files.noisy(), "onnx/other.onnx")
    config = {"model_type": "vit", "architectures": ["ViTForImageClassification"]}
    (tmp_path / "config.json").write_text(json.dumps(config | {"id2label": {0: "cat", 1: "dog"}}))
    steps = {"size": 8, "image_mean": [0.5] * 3, "image_std": [0.25] * 3, "resample": 3}
    (tmp_path / "preprocessor_config.json").write_text(json.dumps(steps))
    assert programs.succeed("inspect", tmp_path)["task"] == "classification"
    _, written = compressed(tmp_path / "onnx/model.onnx")
    card = json.loads(written.with_name("model_card.json").read_text())
    assert card["class_names"] == ["cat", "dog"]
    found = [card["preprocessing"][key] for key in ("resize", "std", "interpolation")]
    assert found == [[8, 8], [0.25] * 3, "bicubic"]


def test_the_metadata_of_ultralytics_gives_a_detector(compressed, saved):
    text = """yolo (float[1, 3, 32, 32] images) => (float[1, 6, 64] output0) {
        grid = Conv <strides = [4, 4]> (images, kernel) output0 = Reshape(grid, shape) }"""
    model = model_of(text, kernel=(6, 3, 4, 4), shape=np.array([1, 6, -1]))
    facts = {"author": "Ultralytics", "task": "detect", "imgsz": "[32, 32]"}
    onnx.helper.set_model_props(model, facts | {"names": str({0: "cat", 1: "dog's bowl"})})
    _, written = compressed(saved(model))
    card = json.loads(written.with_name("model_card.json").read_text())
    assert (card["task"], card["class_names"]) == ("detection", ["cat", "dog's bowl"])
    assert card["preprocessing"]["letterbox"] == [32, 32]


def test_a_quantized_file_says_so_and_can_be_compared(programs, compressed, saved, tmp_path):
    file = saved(files.fused_convolution())
    _, written = compressed(file, "--preset", "static", x=noise(32, 4, 6, 6))
    refusal = programs.run("compress", written, "-o", tmp_path / "again")
    assert (refusal.code, "quantized already" in refusal.errors) == (2, True)
    assert "quantized already" in programs.run("inspect", written).errors
    compared = programs.succeed("compare", file, written, "--evaluation", tmp_path / "samples.npz")
    assert 0 < compared["models"][1]["metrics"]["max_abs_error"] < 0.2


def nested_calls(depth, calls):
    def function(level):
        inner = f"own.F{level + 1}" if level < depth else "Relu"
        steps = " ".join(f"v{i + 1} = {inner}(v{i})" for i in range(calls))
        head = '<domain: "own", opset_import: ["": 17, "own": 1]>'
        return f"{head} F{level} (v0) => (v{calls}) {{ {steps} }}"

    main = "net (float[N] x) => (float[N] y) { y = own.F0(x) }"
    return model_of(main + " ".join(map(function, range(depth + 1)))).SerializeToString()


def with_nodes(nodes, ports="(float[N, 8] x) => (float[N, 8] y)"):
    return model_of(f"net {ports} {{ {nodes} }}", weight=(8, 8)).SerializeToString()


def with_short_weight():
    model = files.noisy()
    model.graph.initializer[0].raw_data = b"1234"
    return model.SerializeToString()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: files.noisy().SerializeToString()[:9000], "cut off"),
        (lambda: b"\xff" * 64, "not an ONNX model"),
        (with_short_weight, "tensor"),
        (lambda: with_nodes("a = Relu(y) y = Relu(a)"), "in a circle"),
        (lambda: with_nodes("y = Relu(x) y = Neg(x)"), "two of its nodes"),
        (lambda: with_nodes("y = MatMul(x, lost)"), "lost"),
        (lambda: with_nodes("y = own.Secret(x)"), "Secret"),
        (lambda: with_nodes("y = Cast <to = 1> (x)", "(string[N] x) => (float[N] y)"), "texts"),
        (lambda: nested_calls(12, 10), "nodes"),
        (lambda: nested_calls(300, 1), "nest"),
    ],
)
def test_a_bad_file_gets_its_cause(programs, tmp_path, content, cause):
    (file := tmp_path / "model.onnx").write_bytes(content())
    refusal = programs.run("compress", file, "-o", tmp_path / "bundle")
    assert refusal.code == 2
    assert cause in refusal.errors.splitlines()[-2] + refusal.errors.splitlines()[-1]
    assert not (tmp_path / "bundle").exists()
