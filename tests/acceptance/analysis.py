"""The diagnosis against an exhaustive one in PyTorch, and the search on real models."""

import json
import time

import numpy as np
import torch
from classifiers import RESNET18, classifier
from hub_models import DISTILBERT
from repairs import logits_of

LAYERS = (torch.nn.Conv2d, torch.nn.Linear, torch.nn.Embedding)
# What is simple to imitate with hooks: whole ranges, full-range weights and no repairs.
PLAIN = {"targets": [{}], "observer": "minmax", "reduce_range": False, "repair": []}


def with_rounded_weights(layer):
    weight = layer.weight
    steps = weight.abs().amax(tuple(range(1, weight.dim())), keepdim=True).clamp_min(1e-12) / 127
    return (weight / steps).round() * steps


def input_ranges(subject, layers):
    ranges, mask = dict.fromkeys(layers.values(), (0, 0)), None

    def observe(layer, inputs):
        values = inputs[0][mask] if subject.takes_text and inputs[0].dim() == 3 else inputs[0]
        low, high = ranges[layer]
        ranges[layer] = (min(low, values.min().item()), max(high, values.max().item()))

    rounded = [layer for layer in layers.values() if not isinstance(layer, torch.nn.Embedding)]
    hooks = [layer.register_forward_pre_hook(observe) for layer in rounded]
    for batch in subject.calibration:
        mask = torch.from_numpy(batch[-1]).bool()
        subject.run(batch)
    for hook in hooks:
        hook.remove()
    return ranges


@torch.no_grad()
def exhaustive_errors(subject):
    """One layer at a time in int8, and a pass of the whole model for each."""
    named = subject.model.named_modules()
    layers = {name.removeprefix("model."): part for name, part in named if isinstance(part, LAYERS)}
    ranges = input_ranges(subject, layers)
    expected = [subject.run(batch) for batch in subject.calibration]

    def round_input(layer, inputs):
        low, high = ranges[layer]
        if low == high:
            return inputs
        step = (high - low) / 255
        return torch.fake_quantize_per_tensor_affine(inputs[0], step, round(-low / step), 0, 255)

    errors = {}
    for name, layer in layers.items():
        original, hook = layer.weight.clone(), layer.register_forward_pre_hook(round_input)
        layer.weight.copy_(with_rounded_weights(layer))
        pairs = zip(subject.calibration, expected, strict=True)
        errors[name] = sum(((subject.run(batch) - wanted) ** 2).sum() for batch, wanted in pairs)
        layer.weight.copy_(original)
        hook.remove()
    return errors


def seconds_of(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def check_sensitivity(context):
    (context.scratch / "plain.json").write_text(json.dumps(PLAIN))
    for name in (RESNET18, DISTILBERT):
        subject, title = classifier(context, name), name.split("/")[1][:10]
        command = ("sensitivity", f"hf:{name}", "--calibration", subject.calibration_file)
        options = ("--recipe", context.scratch / "plain.json", "--format", "pt2")
        layers = context.programs.succeed(*command, *options)["layers"]
        loop, errors = seconds_of(lambda subject=subject: exhaustive_errors(subject))
        assert set(errors) == {layer["path"] for layer in layers}
        ranks = np.argsort(np.argsort([-errors[layer["path"]] for layer in layers]))
        correlation = np.corrcoef(ranks, range(len(ranks)))[0, 1]
        context.table.at_least(f"{title}: Spearman, {len(ranks)} layers", correlation, 0.8)
        if name == RESNET18:
            check_cost(context, subject, command, loop)


def check_cost(context, subject, command, loop):
    """The whole command with the default recipe, calibration included, over a pass in PyTorch."""
    ours, passes = [], []
    for _ in range(3):
        ours.append(seconds_of(lambda: context.programs.succeed(*command))[0])
        passes.append(seconds_of(subject.float_pass_from_files)[0])
    context.table.row("seconds: sensitivity, a float pass", f"{min(ours):.1f} {min(passes):.1f}")
    context.table.at_most("cost in float passes", min(ours) / min(passes), 5)
    context.table.row("speed over the exhaustive loop with hooks", f"{loop / min(ours):.1f}")


def check_search(context):
    for name, least in ((RESNET18, 5.5), (DISTILBERT, 5.5)):
        subject, title = classifier(context, name), name.split("/")[1][:10]
        samples = (
            "--calibration",
            subject.calibration_file,
            "--evaluation",
            subject.evaluation_file,
        )
        command = ("search", f"hf:{name}", *samples, "--max-drop", 1, "-o", context.scratch / title)
        seconds, result = seconds_of(lambda command=command: context.programs.run(*command))
        table, file = context.table, context.scratch / title / "model.onnx"
        table.at_most(
            f"{title}: minutes, {len(result.json['candidates'])} candidates", seconds / 60, 10
        )
        loss = result.json["confirmation"]["loss"]
        measured = "{:.2f} ({:.2f} to {:.2f})".format(loss["value"], *loss["interval"])
        table.holds(f"{title}: confirmed on unseen samples", result.code == 0, measured, "<= 1")
        weights = sum(tensor.nbytes for tensor in subject.model.state_dict().values())
        table.at_least(f"{title}: times smaller", weights / file.stat().st_size, least)
        subject.check_loss(table, f"{title}, all samples", logits_of(subject, file), 1)
