"""What `compress` writes, judged by PyTorch and ONNX Runtime."""

import collections
import copy
import json
import shutil

import numpy as np
import onnx
import pytest
import torch
from exporting import first_samples
from judge import flat_arrays, onnx_session, run_bundle, sqnr

BOTH = ("onnx", "pt2")


def python_sqnr(case, bundle, count):
    args, kwargs = first_samples(case, count)
    inputs = [array.copy() for array in flat_arrays((args, kwargs))]
    with torch.no_grad():
        expected = flat_arrays(copy.deepcopy(case.model)(*args, **kwargs))
    return sqnr(expected, run_bundle(bundle, inputs))


@pytest.mark.parametrize(
    ("name", "form"),
    [
        *((name, form) for form in BOTH for name in ("residual", "decomposed", "stack", "tied")),
        *((name, form) for form in BOTH for name in ("nested", "attention", "dead_channels")),
        *(("recurrent", form) for form in BOTH),
        *((name, "pt2") for name in ("higher_order", "in_place", "mutating")),
    ],
)
def test_bundles_are_close_to_float_at_any_batch_size(compress, models, tmp_path, name, form):
    recipe = {"targets": [{}], "data": {"evaluation_share": 0.01}}
    result = compress(name, "--format", form, recipe=recipe)
    assert result.code == 0, result.errors
    assert "ONNX Runtime has no int8 kernel" not in result.errors
    # 7-bit weights alone give about 40 dB for a layer, and 12 such layers about 29 dB.
    for count in (1, 7):
        assert 25 < python_sqnr(models[name], tmp_path / "bundle", count) < 100


@pytest.mark.parametrize("form", BOTH)
def test_the_reported_figures_are_the_files_own(compress, fixtures, models, tmp_path, form):
    samples = fixtures / "residual.npz"
    report = compress("residual", "--format", form, "--evaluation", samples, "--no-compile").json
    metrics = report["evaluation"]["metrics"]
    with np.load(samples) as arrays:
        (logits,) = run_bundle(tmp_path / "bundle", [arrays["image"]])
        assert metrics["top1"] == (logits.argmax(1) == arrays["label"]).mean()
    measured = python_sqnr(models["residual"], tmp_path / "bundle", len(logits))
    assert metrics["sqnr_db"] == pytest.approx(measured, abs=0.2)
    assert report["size_bytes"] == (tmp_path / "bundle" / report["model_file"]).stat().st_size
    assert report["evaluation"]["simulated"] == (form == "pt2")
    assert (report["latency"] is None) == (form == "pt2")
    assert any("flatters" in warning for warning in report["warnings"])


def test_onnx_runtime_keeps_the_whole_network_in_int8(compress, tmp_path):
    assert compress("residual").code == 0
    onnx.checker.check_model(tmp_path / "bundle/model.onnx", full_check=True)
    onnx_session(tmp_path / "bundle/model.onnx", optimized_copy=tmp_path / "optimized.onnx")
    nodes = onnx.load(tmp_path / "optimized.onnx").graph.node
    counts = collections.Counter(node.op_type for node in nodes)
    assert (counts["QLinearConv"], counts["QLinearAdd"], counts["QGemm"]) == (5, 1, 1)
    assert counts["QLinearGlobalAveragePool"] == 1
    assert not {"Conv", "Gemm", "Add", "Relu", "Clip", "BatchNormalization"} & set(counts)


def test_torch_compile_runs_every_layer_on_integer_kernels(compress, fixtures):
    result = compress("residual", "--format", "pt2", "--evaluation", fixtures / "residual.npz")
    assert result.code == 0, result.errors
    assert result.json["latency"]["runtime"].startswith("torch.compile"), result.errors
    assert result.json["verification"]["runtime"].startswith("torch.compile")
    assert "int8 kernels for only" not in result.errors


class LearnedQueries(torch.nn.Module):
    """As in the decoder of DETR or of a policy, and with a residual from the input itself."""

    def __init__(self):
        super().__init__()
        self.queries = torch.nn.Parameter(torch.randn(1, 5, 32))
        self.mix, self.read = torch.nn.Linear(32, 32), torch.nn.Linear(32, 32)

    def forward(self, x):
        x = x + self.mix(x)
        return self.queries.repeat(x.shape[0], 1, 1) + self.read(x.tanh())


def test_a_compiled_file_gives_the_same_answer_on_every_call(compress, tmp_path):
    torch.manual_seed(0)
    model, x = LearnedQueries().eval(), torch.randn(64, 5, 32)
    program = torch.export.export(model, (x,), dynamic_shapes=({0: torch.export.Dim.DYNAMIC},))
    torch.export.save(program, tmp_path / "queries.pt2")
    np.savez(tmp_path / "x.npz", x=x.numpy())
    given = {"model": tmp_path / "queries.pt2", "samples": tmp_path / "x.npz"}
    result = compress("", "--format", "pt2", **given)
    assert result.code == 0, result.errors
    compiled = torch.compile(torch.export.load(tmp_path / "bundle/model.pt2").module())
    with torch.no_grad(), torch._inductor.config.patch(freezing=True):
        sample = x[:1].clone()
        answers = [compiled(sample).clone().numpy() for _ in range(3)]
        assert torch.equal(sample, x[:1])
        assert min(sqnr([model(sample).numpy()], [answer]) for answer in answers) > 30


def test_a_pt2_needs_no_python_and_says_why_it_is_not_timed(compress, fixtures, monkeypatch):
    monkeypatch.setenv("BITPRESS_PYTHON", "/nowhere/python")
    result = compress("stack", "--format", "pt2", "--evaluation", fixtures / "stack.npz")
    assert result.code == 0
    assert "/nowhere/python" in result.json["why_no_latency"]


@pytest.mark.parametrize("form", BOTH)
@pytest.mark.parametrize(("name", "weights"), [("wide", 1024 * 1024), ("tied", 2128 * 128)])
def test_each_weight_is_stored_once_in_a_byte(compress, name, weights, form):
    assert weights < compress(name, "--format", form).json["size_bytes"] < weights + 60_000


@pytest.mark.parametrize("form", BOTH)
def test_a_weight_shared_with_a_float_layer_is_stored_once(compress, form):
    result = compress("tied", "--format", form, recipe={"targets": [{"exclude": ["embed"]}]})
    assert result.json["size_bytes"] < result.json["float_size_bytes"]
    assert "shares its weight with embed" in result.errors


def test_layers_outside_the_targets_keep_their_bits(compress, models, tmp_path):
    recipe = {"version": 1, "targets": [{"module_path": "layers.1", "scheme": "int8_static"}]}
    assert compress("stack", "--format", "pt2", recipe=recipe).code == 0
    stored = torch.export.load(tmp_path / "bundle/model.pt2").state_dict
    for name, tensor in models["stack"].model.state_dict().items():
        assert name not in stored if name.startswith("layers.1.") else stored[name].equal(tensor)
    assert stored["layers.1.weight_int8"].dtype == torch.int8


@pytest.mark.parametrize(("reduce_range", "largest"), [(None, 64), (False, 127)])
def test_the_weight_range_follows_the_recipe(compress, tmp_path, reduce_range, largest):
    assert (
        compress(
            "saturating", recipe={"targets": [{}], "reduce_range": reduce_range, "max_drop": "none"}
        ).code
        == 0
    )
    tensors = onnx.load(tmp_path / "bundle/model.onnx").graph.initializer
    codes = [onnx.numpy_helper.to_array(t) for t in tensors if t.name.endswith("weight_int8")]
    assert [int(array.max()) for array in codes] == [largest, largest]


def test_only_the_full_range_saturates_without_vnni(compress, fixtures, monkeypatch):
    monkeypatch.setenv("ONEDNN_MAX_CPU_ISA", "AVX2")
    arguments = ("--format", "pt2", "--evaluation", fixtures / "saturating.npz", "--overwrite")
    safe = compress("saturating", *arguments)
    assert safe.json["verification"]["runtime"].startswith("torch.compile")
    assert safe.json["verification"]["sqnr_db"] > 40
    refused = compress("saturating", *arguments, "--preset", "full-range")
    assert (refused.code, "saturate" in refused.errors) == (1, True)
    full = compress("saturating", *arguments, "--preset", "full-range", "--max-drop", "none")
    assert full.code == 0
    assert full.json["verification"]["sqnr_db"] < 15
    assert "saturate" in full.errors


@pytest.mark.parametrize("observer", ["minmax", "percentile", "mse", "cubic"])
def test_every_observer_copes_with_masks_and_dead_channels(compress, observer):
    for name in ("attention", "dead_channels"):
        result = compress(name, "--overwrite", recipe={"targets": [{}], "observer": observer})
        assert result.json["verification"]["sqnr_db"] > 25


def test_bias_correction_helps_and_can_be_switched_off(compress):
    corrected = compress("residual").json
    plain = compress("residual", "--overwrite", recipe={"targets": [{}], "repair": []}).json
    assert corrected["verification"]["sqnr_db"] > plain["verification"]["sqnr_db"] + 1


@pytest.mark.parametrize("settings", [{"padding": "same"}, {"padding": 2, "stride": (2, 1)}])
def test_bias_correction_leaves_out_taps_that_meet_padding(compress, tmp_path, settings):
    torch.manual_seed(0)
    layer, images = torch.nn.Conv2d(32, 32, 5, **settings).eval(), 1 + torch.rand(64, 32, 2, 3)
    shapes = ({0: torch.export.Dim.AUTO},)
    program = torch.export.export(torch.nn.Sequential(layer), (images,), dynamic_shapes=shapes)
    torch.export.save(program, tmp_path / "small.pt2")
    np.savez(tmp_path / "small.npz", images)
    files, shifts = {"model": tmp_path / "small.pt2", "samples": tmp_path / "small.npz"}, []
    for repair in ([], ["bias_correction"]):
        recipe = {"targets": [{}], "repair": repair}
        assert compress("small", "--format", "pt2", "--overwrite", recipe=recipe, **files).code == 0
        (actual,) = run_bundle(tmp_path / "bundle", [images.numpy()])
        shifts.append(np.abs((actual - layer(images).detach().numpy()).mean((0, 2, 3))).mean())
    assert shifts[1] < shifts[0] / 5


@pytest.mark.parametrize("form", BOTH)
@pytest.mark.parametrize("size", [1, 5])
def test_a_fixed_batch_size_is_kept_and_told(compress, fixtures, models, tmp_path, size, form):
    name = f"batch_of_{size}"
    arguments = ("--format", form, "--evaluation", fixtures / "residual.npz", "--no-compile")
    result = compress(name, *arguments)
    assert f"batch size fixed at {size}" in result.errors
    assert result.json["evaluation"]["samples"] == result.json["calibration_samples"] == 48
    assert python_sqnr(models[name], tmp_path / "bundle", size) > 25


def test_a_model_that_draws_noise_gets_the_same_noise_on_both_sides(compress):
    assert compress("noisy", "--format", "pt2").json["verification"]["sqnr_db"] > 25


def test_the_none_workflow_only_folds(programs, fixtures, models, tmp_path):
    (tmp_path / "recipe.json").write_text('{"workflow": "none"}')
    arguments = ("--recipe", tmp_path / "recipe.json", "--output", tmp_path / "bundle")
    programs.succeed("compress", fixtures / "residual.pt2", *arguments)
    assert python_sqnr(models["residual"], tmp_path / "bundle", 3) > 100
    types = {node.op_type for node in onnx.load(tmp_path / "bundle/model.onnx").graph.node}
    assert not {"BatchNormalization", "QuantizeLinear"} & types


def test_calibration_keeps_no_activations(programs, tmp_path):
    # Each sample has 0.5 MB of activations, so that keeping 2,048 of them would show.
    layers = [torch.nn.Conv2d(1, 128, 1), torch.nn.AdaptiveAvgPool2d(1), torch.nn.Conv2d(128, 8, 1)]
    shapes = ({0: torch.export.Dim.AUTO},)
    program = torch.export.export(
        torch.nn.Sequential(*layers), (torch.zeros(2, 1, 32, 32),), dynamic_shapes=shapes
    )
    torch.export.save(program, tmp_path / "model.pt2")
    np.save(tmp_path / "x.npy", np.random.default_rng(0).random((2800, 1, 32, 32), np.float32))
    peaks = {}
    for samples in (32, 2048):
        recipe = tmp_path / "recipe.json"
        recipe.write_text(
            json.dumps({"targets": [{}], "calibration_steps": samples // 8, "max_drop": "none"})
        )
        peaks[samples], report = programs.peak_memory(
            *("compress", tmp_path / "model.pt2", "--calibration", tmp_path / "x.npy"),
            *("--recipe", recipe, "--output", tmp_path / str(samples)),
        )
        assert report["calibration_samples"] == samples
    assert peaks[2048] - peaks[32] < 100e6


def test_any_script_may_name_a_folder(programs, fixtures, tmp_path):
    folder = tmp_path / "模型 é"
    folder.mkdir()
    model, samples = (shutil.copy(fixtures / f"stack.{end}", folder) for end in ("pt2", "npz"))
    for form in BOTH:
        arguments = ("--calibration", samples, "--format", form, "--output", folder / f"束 {form}")
        programs.succeed("compress", model, *arguments)
        assert programs.succeed("verify", folder / f"束 {form}")["holds"]


def test_a_bias_is_rounded_for_its_own_targets_backend(compress, tmp_path):
    targets = [
        {"module_path": f"layers.{index}", "scheme": "int8_static", "backend": backend}
        for index, backend in ((0, "x86_inductor"), (4, "onnxruntime"))
    ]
    result = compress("stack", "--format", "pt2", recipe={"targets": targets})
    assert result.code == 0, result.errors
    stored = torch.export.load(tmp_path / "bundle/model.pt2").state_dict
    assert [name for name in stored if "rounded" in name] == ["layers.4.bias_rounded"]
