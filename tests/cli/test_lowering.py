"""Each family of ONNX lowerings against PyTorch, at other sizes than it was exported with."""

import json

import numpy as np
import onnx
import pytest
import torch
import torch.nn.functional as F
from judge import flat_arrays, run_bundle
from torch import nn


class Calls(nn.Module):
    def __init__(self, function, modules):
        super().__init__()
        self.function = function
        self.parts = nn.ModuleList(modules)

    def forward(self, x):
        return [*self.function(x), *(part(x) for part in self.parts)]


def activations(x):
    functions = (F.relu, F.relu6, F.selu, F.elu, F.celu, F.leaky_relu, F.hardtanh, F.hardsigmoid)
    functions += (F.hardswish, F.silu, F.mish, F.gelu, torch.sigmoid, torch.tanh)
    return [
        *(function(x * 4) for function in functions),
        *(F.gelu(x, approximate="tanh"), F.softplus(x, beta=2), F.glu(x, 1)),
        *(x.softmax(1), x.log_softmax(-1)),
    ]


def elementwise(x):
    whole, positive = (x * 5).long(), x.abs() + 0.5
    return [
        *(-x, x.exp(), positive.log(), positive.sqrt(), positive.rsqrt(), positive.reciprocal()),
        *(x.sin(), x.cos(), x.erf(), x.floor(), x.ceil(), x.round(), x.sign(), x.square()),
        *(x.add(whole, alpha=2), 1 - x, x / 3, whole / 2, whole // 3, whole % -3, x % 0.7),
        *(x // 0.3, whole.div(3, rounding_mode="trunc"), x**2, 2**x, whole * 0.5),
        *(x.maximum(positive), x.clamp(-0.5), x.clamp(max=positive), x.clamp_min(0.1)),
        *((x > 0) & (whole != 2), ~(x <= 0.5) | (whole == 1), whole >= 0.5, x < positive),
        *(torch.where(x > 0, x, 1.0), x.masked_fill(x < 0, -2), x.double(), x.clone().detach()),
        *(x.addcmul(x, positive, value=2), x.lerp(positive, 0.3), x.log().isnan(), (x / 0).isinf()),
    ]


def reductions(x):
    return [
        *(x.sum(), x.sum(1), x.mean((2, 3)), x.mean(-1, keepdim=True), x.amax((1, 2)), x.min()),
        *(*x.max(1), x.argmin(2), x.logsumexp(1), (x > 1).any(1), (x > -1).all(-1), x.cumsum(2)),
        *(x.var(1), x.std((2, 3), correction=0, keepdim=True), x.norm(dim=1), F.normalize(x)),
    ]


def reshaping(x):
    batch, _, height, _ = x.shape
    return [
        *(x.view(batch, -1), x.reshape(batch * height, -1, 2), x.flatten(1, 2), x.flatten(2)),
        *(x.unflatten(1, (2, -1)), x[:, :1].squeeze(1), x.unsqueeze(-2), x.permute(0, -1, 1, 2)),
        *(x.transpose(1, -1), x.mT, x[:, :1].expand(-1, 3, height, -1), x.repeat(2, 1, 2, 1, 1)),
        *(torch.cat([x, x.long()], 1), torch.stack([x, -x], -1), F.pixel_shuffle(x, 2)),
        *(F.pad(x, (1, 2, 0, 3), value=5), F.pad(x, (1, 1, 2, 0), "reflect")),
        F.pad(x, (2, 1, 1, 1), "replicate"),
    ]


def indexing(x):
    picks = torch.tensor([3, 0, 0])
    rows = torch.arange(x.shape[0]).unsqueeze(1)
    return [
        *(x[:, 1:, ::2, -3:], x[:, -1], x.narrow(1, -3, 2), x[:, picks], x[rows, picks]),
        *(x.index_select(3, picks), x.gather(1, x.argmax(1, keepdim=True)), x.triu(1), x.tril()),
        *(x.chunk(3, 3), x.split([1, 3], 1), x.unbind(1), x.roll((1, -2), (2, 3)), x.flip(1, 3)),
        *(*x.topk(2), *x.topk(1, 1, largest=False)),
    ]


def factories(x):
    batch, _, height, _ = x.shape
    stripes = x.new_zeros(4, 1, 7)
    stripes[1:, :, :3] = 2
    stripes[0] += 1
    return [
        x * stripes,
        *(torch.arange(height), torch.arange(1, height * 2, 0.5), torch.zeros(batch, height // 2)),
        *(x.new_ones(batch, height % 5 + 1), torch.full_like(x, 3), x * (height / 4)),
        torch.eye(7) @ x.mT,  # has no lowering, but depends on no input
    ]


def products(x):
    rows = x.flatten(0, 1)
    hidden = (x[..., :1] > 0).mT  # some queries may look at nothing
    attend = F.scaled_dot_product_attention
    return [
        *(x @ x.mT, rows.bmm(rows.mT), torch.einsum("nchw,ncvw->nhv", x, x)),
        torch.baddbmm(rows[..., :1], rows, rows.mT, beta=0.5, alpha=2),
        *(attend(x, x, x), attend(x, x, x, is_causal=True, scale=0.5), attend(x, x, x, hidden)),
        attend(x, x, x, x[..., :1].mT.masked_fill(hidden, -torch.inf)),
        attend(x, x[:, :2], x[:, 2:], enable_gqa=True),
    ]


def resizing(x):
    return [
        F.interpolate(x, scale_factor=2),
        *(F.interpolate(x, (5, 9), mode=mode) for mode in ("nearest", "bilinear", "bicubic")),
        F.interpolate(x, scale_factor=1.5, mode="bilinear", align_corners=True),
    ]


def nothing(x):
    return []


FAMILIES = {
    "activations": (activations, lambda: [nn.PReLU(4)]),
    "elementwise": (elementwise, list),
    "reductions": (reductions, list),
    "reshaping": (reshaping, list),
    "indexing": (indexing, list),
    "factories": (factories, list),
    "products": (products, lambda: [nn.Linear(7, 3), nn.Linear(7, 2, bias=False)]),
    "convolutions": (
        nothing,
        lambda: [
            nn.Conv2d(4, 6, 3, 2, 1, groups=2),
            nn.Conv2d(4, 2, (2, 3), padding="same", dilation=(1, 2)),
            nn.ConvTranspose2d(4, 2, 3, 2, 1, output_padding=1),
            nn.Sequential(nn.Flatten(2), nn.Conv1d(4, 3, 2, bias=False)),
        ],
    ),
    "pooling": (
        resizing,
        lambda: [
            *(nn.MaxPool2d(3, 2, 1), nn.MaxPool2d(2, ceil_mode=True), nn.AdaptiveMaxPool2d(1)),
            *(nn.AvgPool2d(3, 1, 1), nn.AvgPool2d(3, 2, 1, count_include_pad=False)),
            *(nn.AvgPool2d(2, ceil_mode=True), nn.AdaptiveAvgPool2d(1)),
            nn.Sequential(nn.Upsample((6, 7)), nn.AdaptiveAvgPool2d((4, 3))),
            nn.Sequential(nn.Upsample((6, 8)), nn.AdaptiveAvgPool2d((3, 2))),
        ],
    ),
    "normalizations": (
        nothing,
        lambda: [
            *(nn.BatchNorm2d(4), nn.BatchNorm2d(4, affine=False), nn.GroupNorm(2, 4)),
            *(nn.LayerNorm(7), nn.LayerNorm(7, elementwise_affine=False), nn.RMSNorm(7)),
            nn.InstanceNorm2d(4, affine=True),
        ],
    ),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_onnx_runtime_computes_what_pytorch_does(programs, tmp_path, family):
    torch.manual_seed(0)
    function, modules = FAMILIES[family]
    model = Calls(function, modules()).eval()
    for parameter in model.parameters():
        nn.init.normal_(parameter)
    axes = dict.fromkeys((0, 2), torch.export.Dim.DYNAMIC)
    program = torch.export.export(model, (torch.randn(2, 4, 10, 7),), dynamic_shapes=(axes,))
    torch.export.save(program, tmp_path / "model.pt2")
    for settings in ({}, {"opset": 14, "standard_operators_only": True}):
        (tmp_path / "recipe.json").write_text(json.dumps({"workflow": "none", "onnx": settings}))
        arguments = ("--recipe", tmp_path / "recipe.json", "--output", tmp_path / "bundle")
        programs.succeed("compress", tmp_path / "model.pt2", *arguments, "--overwrite")
        onnx.checker.check_model(tmp_path / "bundle/model.onnx", full_check=True)
        for shape in ((1, 4, 9, 7), (3, 4, 12, 7)):
            x = torch.randn(shape)
            actual = run_bundle(tmp_path / "bundle", [x.numpy()])
            for index, (got, wanted) in enumerate(zip(actual, flat_arrays(model(x)), strict=True)):
                message = f"output {index}"
                np.testing.assert_allclose(got, wanted, 1e-4, 1e-5, err_msg=message, strict=True)
