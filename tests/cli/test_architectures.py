"""Bare weights in torchvision's and timm's architectures, and the choice of Python."""

import subprocess
import sys

import numpy as np
import timm
import torch
import torchvision


def assert_same_outputs(programs, model, file, architecture, shape, tmp_path):
    samples = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    np.save(tmp_path / "samples.npy", samples)
    dumped, _ = programs.dump(file, tmp_path / "samples.npy", tmp_path, architecture=architecture)
    with torch.no_grad():
        expected = model.eval()(torch.from_numpy(samples))
    np.testing.assert_allclose(dumped["output"][0], expected, rtol=1e-4, atol=1e-5)


def test_a_fine_tuned_torchvision_model_is_suggested_and_built(programs, compress, tmp_path):
    model = torchvision.models.shufflenet_v2_x0_5(num_classes=7)
    torch.save(torch.nn.DataParallel(model).state_dict(), tmp_path / "best.pth")
    result = compress("residual", model=tmp_path / "best.pth")
    assert result.code == 2
    assert "shapes fit torchvision:shufflenet_v2_x0_5." in result.errors
    shape = (2, 3, 224, 224)
    assert_same_outputs(
        programs, model, tmp_path / "best.pth", "shufflenet_v2_x0_5", shape, tmp_path
    )


def test_timm_takes_the_stored_channels_and_classes(programs, tmp_path):
    model = timm.create_model("test_resnet", in_chans=1, num_classes=4)
    torch.save({"state_dict": model.state_dict()}, tmp_path / "best.pth.tar")
    file = tmp_path / "best.pth.tar"
    assert_same_outputs(programs, model, file, "timm:test_resnet", (2, 1, 160, 160), tmp_path)
    result = programs.run("inspect", file, "--architecture", "timm:test_resnt")
    assert (result.code, "(test_resnet" in result.errors) == (2, True)


def test_the_check_says_what_a_python_can_do_and_what_to_install(programs, fixtures, tmp_path):
    own = programs.succeed("check-python")
    assert (all(own["abilities"].values()), own["install"]) == (True, [])
    assert own["packages"]["torch"] == torch.__version__

    bare = tmp_path / "bare environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", bare], check=True)
    result = programs.succeed("check-python", "--python", bare)
    assert not any(result["abilities"].values())
    assert {"torch>=2.9", "timm", "transformers"} <= set(result["install"])

    (tmp_path / "net.py").write_text("")
    failed = programs.run("inspect", f"{tmp_path}/net.py:make", "--python", bare)
    assert "lacks the package torch" in failed.json["error"]["cause"]
    programs.succeed("inspect", fixtures / "residual.pt2", "--python", bare)
