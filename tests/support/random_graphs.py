"""Small random models, with random recipes for them. The seed decides everything."""

import random

import torch
from models import Case, with_random_norms
from torch import nn

SCHEMES = ["int8_static"] * 3 + ["int8_dynamic", "int8_weight_only", "int4_weight_only"]
SCHEMES += ["int8_dynamic_int4_weight", "float16"]
ACTIVATIONS = [nn.ReLU, nn.ReLU, nn.ReLU6, nn.Tanh, nn.Sigmoid, nn.Identity]
SAMPLES, SIDE = 24, 4


class Skip(nn.Module):
    def __init__(self, body, *, joins):
        super().__init__()
        self.body = body
        self.joins = joins

    def forward(self, x):
        return torch.cat([x, self.body(x)], 1) if self.joins else x + self.body(x)


def convolution(choose, inputs, outputs):
    size, groups = choose.choice([1, 3]), choose.choice([1, 1, 2])
    layer = nn.Conv2d(inputs, outputs, size, 1, size // 2, 1, groups, choose.random() < 0.7)
    return [layer, nn.BatchNorm2d(outputs)] if choose.random() < 0.5 else [layer]


def linear(choose, inputs, outputs):
    return [nn.Linear(inputs, outputs, choose.random() < 0.8)]


def block(choose, layer, inputs, widths):
    """The module, and its width."""
    shape = choose.choice(["plain", "plain", "sum", "joined"])
    outputs = inputs if shape == "sum" else choose.choice(widths)
    body = nn.Sequential(*layer(choose, inputs, outputs), choose.choice(ACTIVATIONS)())
    if shape == "plain":
        return body, outputs
    return Skip(body, joins=shape == "joined"), outputs + (inputs if shape == "joined" else 0)


def random_case(seed):
    choose = random.Random(seed)
    torch.manual_seed(seed)
    parts, takes_images = [], choose.random() < 0.6
    width = choose.choice([2, 4] if takes_images else [7, 16, 32])
    shape = (width, SIDE, SIDE) if takes_images else (width,)
    for _ in range(choose.randint(1, 2) if takes_images else 0):
        part, width = block(choose, convolution, width, [4, 6, 8])
        parts.append(part)
    if takes_images:
        parts += [choose.choice([nn.MaxPool2d, nn.AvgPool2d])(2), nn.Flatten()]
        width *= (SIDE // 2) ** 2
    for _ in range(choose.randint(1, 2)):
        part, width = block(choose, linear, width, [12, 16, 32, 40])
        parts.append(part)
    parts.append(nn.Linear(width, choose.choice([3, 10])))
    model = with_random_norms(nn.Sequential(*parts)).eval()
    return Case(model, (torch.randn(SAMPLES, *shape),), inputs={"input": False})


def random_recipe(seed, model):
    """It leaves nothing to the format, so that the .pt2 and the ONNX file are one model."""
    choose = random.Random(seed + 1_000_000)
    parts = [name for name, part in model.named_children() if list(part.parameters())]
    paths = [""] if choose.random() < 0.25 else choose.sample(parts, choose.randint(1, len(parts)))
    targets = [{"module_path": path, "scheme": choose.choice(SCHEMES)} for path in paths]
    for target in targets:
        if target["scheme"] in ("int8_static", "int8_dynamic"):
            target["backend"] = "onnxruntime"
        target["group_size"] = choose.choice([16, 32])
    # Only ONNX Runtime's own int4 kernel rounds its input by groups.
    by_token = any(target["scheme"] == "int8_dynamic_int4_weight" for target in targets)
    return {
        "targets": targets,
        # The eager workflow gives a head that is too small for int4 a scale for each token.
        **({"workflow": "pt2e"} if by_token else {}),
        "observer": choose.choice(["minmax", "percentile", "mse", "cubic"]),
        "repair": choose.choice([[], ["bias_correction"]]),
        "onnx": {"standard_operators_only": by_token or choose.random() < 0.3},
    }
