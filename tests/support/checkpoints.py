"""Checkpoints as training scripts write them, for the tests and for acceptance."""

import os
import warnings

import pytorch_lightning as lightning
import torch
from torch import nn

FACTORY = '''
import torch
from torch import nn


class Net(nn.Module):
    """Its own submodule is called "module", like DataParallel's wrapper."""

    def __init__(self):
        super().__init__()
        self.module = nn.Linear(6, 32)
        self.submodule = nn.Sequential(nn.ReLU(), nn.Linear(32, 3))

    def forward(self, features):
        return self.submodule(self.module(features))


def make():
    torch.manual_seed(0)
    return Net(), torch.zeros(1, 6)
'''


class MakesFolder:
    """Unpickling it makes a folder, which shows whether anything did."""

    def __init__(self, folder):
        self.folder = str(folder)

    def __reduce__(self):
        return os.mkdir, (self.folder,)


class Classifier(lightning.LightningModule):
    def __init__(self, model, classes, rate):
        super().__init__()
        self.save_hyperparameters(ignore="model")
        self.model = model
        self.loss = nn.CrossEntropyLoss(torch.ones(classes))

    def training_step(self, batch):
        self.model.eval()  # so that a few steps leave pretrained statistics alone
        return self.loss(self.model(batch[0]), batch[1])

    def validation_step(self, batch):
        self.log("val_loss", self.loss(self.model(batch[0]), batch[1]))

    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters(), self.hparams.rate)


def train_with_lightning(model, inputs, labels, classes, folder, rate=1e-2):
    """Two epochs. Returns the checkpoint's path and its validation loss."""
    saver = lightning.callbacks.ModelCheckpoint(folder, monitor="val_loss", save_last=True)
    quiet = {"logger": False, "enable_progress_bar": False, "enable_model_summary": False}
    trainer = lightning.Trainer(max_epochs=2, accelerator="cpu", callbacks=[saver], **quiet)
    loader = torch.utils.data.DataLoader(list(zip(inputs, labels, strict=True)), 8)
    with warnings.catch_warnings(), torch.enable_grad():
        warnings.simplefilter("ignore")
        trainer.fit(Classifier(model, classes, rate), loader, loader)
        trainer.save_checkpoint(folder / "last.ckpt")
    return folder / "last.ckpt", float(saver.current_score)
