"""Writes NAME.pt2 and NAME.npz for every model of models.py, and other files to open."""

import json
import runpy
import shutil
import sys
from pathlib import Path

import numpy as np
import torch
from checkpoints import FACTORY
from exporting import write_case
from fuzz_seeds import write_seeds
from generating_models import save_generating
from models import cases
from PIL import Image
from safetensors.torch import save_file
from task_judges import save_with_card
from text_models import bert, saved
from torch import nn
from toy_policy import CONFIG, write_policy
from transformers import BertForSequenceClassification
from troubled import log_bands, save


def write_images(folder):
    random = np.random.default_rng(0)
    for name in ("cat", "dog"):
        (folder / name).mkdir(parents=True)
        for index in range(3):
            pixels = random.integers(0, 256, (20 + index, 31, 3), np.uint8)
            Image.fromarray(pixels).save(folder / name / f"{index}.jpg")


def write_runs(folder):
    """A folder of training runs, all with the weights of the factory's model."""
    snapshot = folder / "models--owner--tiny/snapshots/abc"
    for place in (snapshot, folder / "old", folder / "policy"):
        place.mkdir(parents=True)
    (folder / "net.py").write_text(FACTORY)
    state = runpy.run_path(folder / "net.py")["make"]()[0].state_dict()
    for name, epoch, loss in (("epoch2", 2, 0.75), ("epoch10", 10, 0.25), ("old/first", 1, 2.0)):
        record = {"epoch": epoch, "val_loss": loss, "model": state, "ema": state}
        torch.save(record, folder / f"{name}.pt")
    torch.save({"epoch": 7, "state_dict": state}, folder / "policy/last.ckpt")
    torch.save({"epoch": 3, "state_dict": state}, folder / "policy/best.ckpt")
    (folder / "policy/config.yaml").write_text(CONFIG)
    (folder / "pointer.bin").write_text("version https://git-lfs.github.com/spec/v1\n")
    shard = "split-00001-of-00001.safetensors"
    for file in (folder / shard, snapshot / "model.safetensors"):
        save_file(state, file)
    index = {"weight_map": dict.fromkeys(state, shard)}
    (folder / "split.safetensors.index.json").write_text(json.dumps(index))
    own_code = {"model_type": "own", "auto_map": {"AutoConfig": "absent.Config"}}
    (snapshot / "config.json").write_text(json.dumps(own_code))


def write_tasks(folder):
    """A segmenter for the images, and a regressor with a table and a metric."""
    folder.mkdir()
    torch.manual_seed(0)
    card = {"task": "segmentation", "preprocessing": {"resize": [16, 16]}}
    segmenter = nn.Sequential(nn.Conv2d(3, 64, 3), nn.ReLU(), nn.Conv2d(64, 3, 1))
    save_with_card(segmenter, torch.zeros(2, 3, 16, 16), folder / "segmenter.pt2", card)
    regressor = nn.Sequential(nn.Linear(2, 256), nn.ReLU(), nn.Linear(256, 1))
    save_with_card(regressor, torch.zeros(2, 2), folder / "regressor.pt2")
    inputs = torch.randn(80, 2)
    rows = torch.cat([inputs, regressor(inputs).detach() + 0.1 * torch.randn(80, 1)], 1)
    np.savetxt(folder / "rows.csv", rows, delimiter=",", header="a,b,target", comments="")
    (folder / "metric.py").write_text(
        "def near(outputs, labels):\n"
        "    share = (abs(outputs[:, 0] - labels) < 0.1).mean()\n"
        "    return {'near': share, 'higher_is_better': True}\n"
    )


def main(folder):
    shutil.rmtree(folder, ignore_errors=True)
    write_images(folder / "images")
    write_runs(folder / "runs")
    write_policy(folder)
    write_tasks(folder / "tasks")
    saved(bert(BertForSequenceClassification, ["NEGATIVE", "POSITIVE"]), folder / "bert")
    save_generating("llama", folder / "llama")
    for name, case in cases().items():
        write_case(name, case, folder)
    (folder / "bands").mkdir()
    module, energies = log_bands()
    save(module, energies[:256], folder / "bands")
    write_seeds(folder)
    shutil.copy(Path(__file__).parents[2] / "docs/recipe.schema.json", folder)
    shutil.copy(Path(__file__).with_name("ssh_server.py"), folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
