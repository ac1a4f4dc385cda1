"""Every scheme in both formats, judged by PyTorch and ONNX Runtime."""

import collections
import json

import numpy as np
import onnx
import pytest
import torch
from judge import onnx_session, run_bundle, run_session, sqnr
from test_quantization import BOTH, python_sqnr

# Each bit of a code gives 6 dB; these leave room for a few layers in a row.
SCHEMES = {
    "int8_static": (25, 1.0),
    "int8_dynamic": (28, 1.0),
    "int8_weight_only": (35, 1.0),
    "int4_weight_only": (13, 35 / 64),  # half a byte, and one and a half for every 32
    "int8_dynamic_int4_weight": (13, 35 / 64),
    "float16": (60, 2.0),
}


def everywhere(scheme, **settings):
    return {"targets": [{"scheme": scheme}], "max_drop": "none", **settings}


def running_operators(tmp_path):
    onnx.checker.check_model(tmp_path / "bundle/model.onnx", full_check=True)
    onnx_session(tmp_path / "bundle/model.onnx", optimized_copy=tmp_path / "optimized.onnx")
    return collections.Counter(n.op_type for n in onnx.load(tmp_path / "optimized.onnx").graph.node)


@pytest.mark.parametrize("form", BOTH)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_kind_of_layer_takes_every_scheme(compress, models, tmp_path, scheme, form):
    least, bytes_each = SCHEMES[scheme]
    for name in ("every_kind", "attention", "tied"):
        result = compress(name, "--format", form, "--overwrite", recipe=everywhere(scheme))
        assert result.code == 0, result.errors
        assert not [layer for layer in result.json["layers"] if layer["treatment"] == "skipped"]
        assert least < python_sqnr(models[name], tmp_path / "bundle", 7) < least + 30, name
    stored = 2128 * 128 * bytes_each  # the last model's table is tied, and is stored once
    assert stored < result.json["size_bytes"] < stored + 90_000


@pytest.mark.parametrize(
    ("scheme", "kernel"),
    [
        ("int8_dynamic", "MatMulIntegerToFloat"),
        ("int4_weight_only", "MatMulNBits"),
        ("int8_dynamic_int4_weight", "MatMulNBits"),
    ],
)
def test_linear_layers_reach_onnx_runtimes_kernels(compress, tmp_path, scheme, kernel):
    assert compress("every_kind", recipe=everywhere(scheme)).code == 0
    counts = running_operators(tmp_path)
    assert (counts[kernel], counts["MatMul"], counts["ConvInteger"]) == (2, 0, 0)


def test_other_runtimes_get_standard_operators_only(compress, models, tmp_path):
    settings = {"standard_operators_only": True, "opset": 14}
    result = compress("attention", recipe=everywhere("int8_dynamic_int4_weight", onnx=settings))
    assert "standard ONNX has no int4 product" in " ".join(result.json["warnings"])
    file = onnx.load(tmp_path / "bundle/model.onnx")
    assert [(opset.domain, opset.version) for opset in file.opset_import] == [("", 14)]
    assert python_sqnr(models["attention"], tmp_path / "bundle", 3) > 13


def test_the_plan_says_what_is_padded_plainer_or_slower(compress):
    result = compress("every_kind", recipe=everywhere("int4_weight_only")).json
    layers = {layer["path"]: (layer["scheme"], layer["reason"]) for layer in result["layers"]}
    assert layers["odd"] == ("int4_weight_only", "its rows can be padded to whole groups of 32")
    assert layers["depthwise"][0] == "int8_weight_only"
    assert "otherwise slower than float" in " ".join(result["warnings"])

    result = compress("every_kind", "--overwrite", "--preset", "dynamic")
    warning = "dynamic int8 convolutions are slower than float ones"
    assert result.errors.index(warning) < result.errors.index("Writing the model")


def test_a_narrow_head_keeps_eight_bits(programs, fixtures, tmp_path):
    result = programs.succeed(
        "compress",
        fixtures / "bert",
        "--preset",
        "smallest",
        "--max-drop",
        "none",
        "-o",
        tmp_path / "bundle",
    )
    schemes = {layer["path"]: layer["scheme"] for layer in result["layers"]}
    assert schemes["classifier"] == "int8_dynamic"
    assert schemes["bert.pooler.dense"] == "int8_dynamic_int4_weight"


def test_schemes_mix_and_a_shared_weight_keeps_one_form(compress, models, tmp_path):
    targets = [{"module_path": "embed", "scheme": "float16"}, {"module_path": "head"}]
    result = compress("tied", "--format", "pt2", recipe={"targets": targets}).json
    schemes = {layer["path"]: layer["scheme"] for layer in result["layers"]}
    assert (schemes["embed"], schemes["head"]) == ("int8_weight_only", "int8_static")
    assert result["size_bytes"] < 2000 * 128 + 128 * 128 * 4 + 60_000
    assert python_sqnr(models["tied"], tmp_path / "bundle", 3) > 25
    metadata = json.loads((tmp_path / "bundle/compression_metadata.json").read_text())
    assert metadata["quantization_workflow"] == "pt2e"


@pytest.mark.parametrize(("form", "workflow"), [("onnx", None), ("pt2", "eager"), ("pt2", "pt2e")])
def test_dynamic_scales_do_not_span_the_batch(compress, tmp_path, form, workflow):
    recipe = everywhere("int8_dynamic", workflow=workflow)
    assert compress("wide", "--format", form, recipe=recipe).code == 0
    small = np.random.default_rng(0).normal(size=(1, 1024)).astype(np.float32)
    (alone,) = run_bundle(tmp_path / "bundle", [small])
    (together,) = run_bundle(tmp_path / "bundle", [np.concatenate([small, small * 100, small * 0])])
    assert sqnr([alone], [together[:1]]) > 100
    assert np.isfinite(together).all()


def test_the_text_classifier_ignores_neighbours_and_padding(programs, fixtures, tmp_path):
    arguments = ("--preset", "onnx-text-classifier", "-o", tmp_path / "bundle")
    programs.succeed("compress", fixtures / "bert", *arguments)
    tokens = np.random.default_rng(0).integers(5, 20, (4, 12))
    mask = np.ones_like(tokens)
    mask[0, 5:] = 0
    (alone,) = run_bundle(tmp_path / "bundle", [tokens[:1, :5], mask[:1, :5]])
    (together,) = run_bundle(tmp_path / "bundle", [tokens, mask])
    assert sqnr([alone], [together[:1]]) > 90


def test_pt2e_dynamic_compiles_to_integer_kernels(compress, fixtures):
    arguments = ("--format", "pt2", "--evaluation", fixtures / "wide.npz")
    result = compress("wide", *arguments, recipe=everywhere("int8_dynamic", workflow="pt2e"))
    assert result.json["verification"]["runtime"].startswith("torch.compile"), result.errors
    assert "int8 kernels for only" not in result.errors


def test_a_nearly_constant_column_keeps_its_precision(compress, tmp_path):
    layer, x = torch.nn.Linear(64, 512, bias=False), torch.randn(32, 64)
    with torch.no_grad():
        layer.weight[:, 5] = 0.1 + 1e-4 * torch.randn(512)
        x[:, 5] = 1000  # as in GPT-2's output head
        expected = layer(x).numpy()
    shapes = ({0: torch.export.Dim.AUTO},)
    torch.export.save(torch.export.export(layer, (x,), dynamic_shapes=shapes), tmp_path / "m.pt2")
    np.save(tmp_path / "x.npy", x.numpy())
    for form in ("onnx", "pt2"):
        arguments = ("--preset", "weights", "--format", form, "--overwrite")
        compress("", *arguments, model=tmp_path / "m.pt2", samples=tmp_path / "x.npy")
        (actual,) = run_bundle(tmp_path / "bundle", [x.numpy()])
        assert np.abs(actual - expected).max() < 0.03  # a row's own steps would give 0.5


def test_norm_smoothing_helps_a_dynamic_layer(compress, tmp_path):
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.LayerNorm(256), torch.nn.Linear(256, 256))
    x = torch.randn(32, 256)
    with torch.no_grad():
        model[0].weight[7] = 30
        model[1].weight[:, 7] /= 6  # not so faint that it is lifted anyway
        expected = [model(x).numpy()]
    shapes = ({0: torch.export.Dim.AUTO},)
    torch.export.save(torch.export.export(model, (x,), dynamic_shapes=shapes), tmp_path / "m.pt2")
    np.save(tmp_path / "x.npy", x.numpy())
    qualities = []
    for repair in ([], None):
        recipe = {"targets": [{"scheme": "int8_dynamic"}], "repair": repair, "max_drop": "none"}
        files = {"model": tmp_path / "m.pt2", "samples": tmp_path / "x.npy"}
        assert compress("", "--overwrite", recipe=recipe, **files).code == 0
        qualities.append(sqnr(expected, run_bundle(tmp_path / "bundle", [x.numpy()])))
    assert qualities[1] > qualities[0] + 8


def test_xnnpack_gets_signed_codes_round_every_layer(compress, models, tmp_path):
    recipe = {"targets": [{"backend": "xnnpack"}]}
    assert "cannot run .onnx" in compress("residual", recipe=recipe).errors
    assert compress("residual", "--format", "pt2", recipe=recipe).code == 0
    graph = torch.export.load(tmp_path / "bundle/model.pt2").graph
    assert {n.args[5] for n in graph.nodes if "quantize_per_tensor" in str(n.target)} == {
        torch.int8
    }
    (head,) = [node for node in graph.nodes if "linear" in str(node.target)]
    assert ["quantize_per_tensor" in str(user.target) for user in head.users] == [True]
    assert python_sqnr(models["residual"], tmp_path / "bundle", 7) > 25


def test_each_call_has_its_bias_in_the_kernels_own_steps(compress, tmp_path):
    recipe = {"targets": [{"backend": "xnnpack"}]}
    assert compress("policy", "--format", "pt2", recipe=recipe).code == 0
    module = torch.export.load(tmp_path / "bundle/model.pt2").module()
    calls = [node for node in module.graph.nodes if "linear" in str(node.target)]
    assert len({call.args[2] for call in calls}) == len(calls) == 6
    for inputs, weight, bias in (call.args for call in calls):
        step = module.get_buffer(weight.args[1].target) * inputs.args[1]
        codes = module.get_buffer(bias.target) / step
        assert (codes - codes.round()).abs().max() < 0.01


def test_compare_measures_each_file_against_the_first(
    programs, compress, fixtures, models, tmp_path
):
    assert compress("residual", "--preset", "weights").code == 0
    outside = (tmp_path / "bundle/model.onnx").read_bytes()
    (tmp_path / "outside.onnx").write_bytes(outside)
    sources = [fixtures / "residual.pt2", tmp_path / "outside.onnx", tmp_path / "bundle"]
    samples = ("--evaluation", fixtures / "residual.npz")
    rows = programs.succeed("compare", *sources, *samples)["models"]
    assert [row["name"] for row in rows] == list(map(str, sources))
    assert [row["size_bytes"] for row in rows[1:]] == [len(outside)] * 2
    assert all(row["latency_ms"] > 0 for row in rows)

    (images,) = models["residual"].args
    (actual,) = run_session(onnx_session(tmp_path / "outside.onnx"), [images.numpy()])
    error = np.abs(actual - models["residual"].model(images).detach().numpy()).max()
    assert [row["metrics"]["max_abs_error"] for row in rows] == pytest.approx(
        [0, error, error], 0.01
    )
    assert rows[0]["metrics"]["top1"] == 1
    assert (
        programs.succeed("evaluate", sources[1], *samples)["metrics"]["top1"]
        == rows[1]["metrics"]["top1"]
    )
