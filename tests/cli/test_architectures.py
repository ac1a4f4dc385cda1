"""Bare weights in torchvision's and timm's architectures, and the choice of Python."""

import subprocess
import sys

import numpy as np
import timm
import torch
import torchvision
from PIL import Image


def assert_same_outputs(dumped, model):
    with torch.no_grad():
        expected = model.eval()(torch.from_numpy(dumped["input"][0]))
    np.testing.assert_allclose(dumped["output"][0], expected, rtol=1e-4, atol=1e-5)


def test_a_fine_tuned_torchvision_model_is_suggested_and_built(
    programs, compress, fixtures, tmp_path
):
    model = torchvision.models.shufflenet_v2_x0_5(num_classes=7)
    torch.save(torch.nn.DataParallel(model).state_dict(), tmp_path / "best.pth")
    result = compress("residual", model=tmp_path / "best.pth")
    assert result.code == 2
    assert "shapes fit torchvision:shufflenet_v2_x0_5." in result.errors

    dumped, names = programs.dump(
        tmp_path / "best.pth", fixtures / "images", tmp_path, architecture="shufflenet_v2_x0_5"
    )
    transform = torchvision.models.ShuffleNet_V2_X0_5_Weights.DEFAULT.transforms()
    images = torch.stack([transform(Image.open(name)) for name in names])
    np.testing.assert_allclose(dumped["input"][0], images, atol=1e-5)
    assert_same_outputs(dumped, model)


def test_timm_takes_the_stored_channels_and_classes(programs, fixtures, tmp_path):
    model = timm.create_model("test_resnet", in_chans=1, num_classes=4)
    torch.save({"state_dict": model.state_dict()}, tmp_path / "best.pth.tar")
    file = tmp_path / "best.pth.tar"
    dumped, _ = programs.dump(file, fixtures / "images", tmp_path, architecture="timm:test_resnet")
    assert_same_outputs(dumped, model)
    result = programs.run("inspect", file, "--architecture", "timm:test_resnt")
    assert (result.code, "(test_resnet" in result.errors) == (2, True)


def test_the_check_says_what_a_python_can_do_and_what_to_install(programs, fixtures, tmp_path):
    own = programs.succeed("check-python")
    lacking = {name for name, able in own["abilities"].items() if not able}
    assert lacking == {"executorch", "llama-cpp", "openvino", "versatil_policies"}
    assert own["install"] == []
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
