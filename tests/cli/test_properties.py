"""What must hold for any model and recipe, tried on random ones. $BITPRESS_SEEDS says how many."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from error_bounds import output_bounds
from exporting import write_case
from judge import contents, run_bundle
from random_graphs import random_case, random_recipe

FORMATS = ("pt2", "onnx")


@dataclass
class Trial:
    folder: Path
    model: torch.nn.Module
    recipe: dict

    def arguments(self, form, output, recipe):
        return (
            *("compress", self.folder / "model.pt2", "--calibration", self.folder / "model.npz"),
            *("--format", form, "--recipe", recipe, "--keep-samples"),
            *("--max-drop", "none"),  # a random recipe may ruin a random model
            *("--output", self.folder / output),
        )

    def is_target(self, name):
        paths = [target["module_path"] for target in self.recipe["targets"]]
        return paths == [""] or name.split(".")[0] in paths


@pytest.fixture(scope="module", params=range(int(os.environ.get("BITPRESS_SEEDS", 10))))
def trial(request, programs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    case = random_case(request.param)
    write_case("model", case, folder)
    trial = Trial(folder, case.model, random_recipe(request.param, case.model))
    own_cache = os.environ | {"BITPRESS_CACHE": str(folder / "cache")}
    for form in FORMATS:
        programs.succeed(*trial.arguments(form, form, json.dumps(trial.recipe)), env=own_cache)
    return trial


def test_the_simulation_pytorch_and_onnx_runtime_agree(trial):
    for form in FORMATS:
        probe = np.load(trial.folder / form / "probe.npz")
        bounds = output_bounds(trial.folder / "pt2/model.pt2", probe["input_0"])
        assert bounds.holds(probe["simulated_0"]).all()
        output = run_bundle(trial.folder / form, [probe["input_0"]])[0]
        assert bounds.holds(output).all()
        # The bounds must be tight enough to tell the compressed model from the float one. What
        # float16 alone changes can be less than the worst case of the float32 sums before it.
        if any(target["scheme"] != "float16" for target in trial.recipe["targets"]):
            assert not bounds.holds(probe["float_0"]).all()
        else:
            assert abs(output - probe["simulated_0"]).max() < abs(output - probe["float_0"]).max()


def test_layers_outside_the_targets_keep_their_bits(trial):
    state = trial.model.state_dict()
    kept = {n: t for n, t in state.items() if not trial.is_target(n) and t.is_floating_point()}
    stored = torch.export.load(trial.folder / "pt2/model.pt2").state_dict
    graph = onnx.load(trial.folder / "onnx/model.onnx").graph
    in_onnx = {onnx.numpy_helper.to_array(tensor).tobytes() for tensor in graph.initializer}
    for name, tensor in kept.items():
        assert stored[name].detach().numpy().tobytes() == tensor.numpy().tobytes()
        assert {tensor.numpy().tobytes(), tensor.numpy().T.tobytes()} & in_onnx
    targeted = [n for n, t in state.items() if trial.is_target(n) and t.dim() > 1]
    assert not [n for n in targeted if n in stored and stored[n].dtype == torch.float32]


def test_the_bundles_own_recipe_gives_the_same_bytes(programs, trial):
    for form in FORMATS:
        programs.succeed(
            *trial.arguments(form, "again", trial.folder / form / "recipe.json"), "--overwrite"
        )
        assert contents(trial.folder / "again") == contents(trial.folder / form)


def test_reading_and_writing_again_changes_nothing(programs, trial):
    samples = trial.folder / "model.npz"
    for source in (trial.folder / "model.pt2", trial.folder / "pt2/model.pt2"):
        first, _ = programs.dump(source, samples, trial.folder)
        copy = (trial.folder / "copy.pt2").rename(trial.folder / "first.pt2")
        second, _ = programs.dump(copy, samples, trial.folder)
        assert (trial.folder / "copy.pt2").read_bytes() == copy.read_bytes()
        np.testing.assert_array_equal(second["output"][0], first["output"][0])
        np.testing.assert_array_equal(second["input"][0], np.load(samples)["input"])
