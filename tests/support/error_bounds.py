"""Bounds on what any float32 implementation of an exported graph may return.

Each value is carried as an interval, in float64. A sum of K products widens it by K roundings of
its terms' magnitudes, the worst case in any order of summation. Rounding to codes is monotonic, so
an interval either falls within one code and becomes exact, or spans the codes that could result.
"""

import operator
from typing import NamedTuple

import torch
import torch.ao.quantization.fx._decomposed
from torch.utils import _pytree as pytree

aten = torch.ops.aten
quantized = torch.ops.quantized_decomposed

ROUNDING = 2.0**-24
# Kernels fuse scales in other orders, and approximate tanh and sigmoid to a few roundings of 1.
SPARE_ROUNDINGS = 8

INCREASING = {
    *(aten.relu, aten.relu6, aten.hardtanh, aten.max_pool2d, aten.cat, aten.round, aten.clamp),
    *(aten.clamp_min, aten.amax, aten.flatten, aten.view, aten.reshape, aten.unflatten),
    *(aten.pad, aten.constant_pad_nd, aten.slice, aten.contiguous),
}


class Interval(NamedTuple):
    low: torch.Tensor
    high: torch.Tensor

    def magnitude(self):
        return torch.maximum(self.low.abs(), self.high.abs())

    def widened(self, magnitude, roundings=0):
        slack = magnitude * (roundings + SPARE_ROUNDINGS) * ROUNDING
        return Interval(self.low - slack, self.high + slack)

    def holds(self, array):
        values = torch.as_tensor(array).double()
        return (self.low <= values) & (values <= self.high)


def interval(value):
    if isinstance(value, Interval):
        return value
    exact = torch.as_tensor(value, dtype=torch.float64)
    return Interval(exact, exact)


def is_interval(value):
    return isinstance(value, Interval)


def at_both_ends(function, *args, **kwargs):
    def end(side):
        def pick(value):
            if is_interval(value):
                return value[side]
            return value.double() if torch.is_tensor(value) else value

        ends, named = pytree.tree_map(pick, (args, kwargs), is_leaf=is_interval)
        return function(*ends, **named)

    return Interval(end(0), end(1))


def corners(function, a, b):
    """For a function that is monotonic in each argument."""
    values = torch.stack([function(x, y) for x in interval(a) for y in interval(b)])
    result = Interval(values.amin(0), values.amax(0))
    return result.widened(result.magnitude())


def layer(function, x, weight, bias=None, *rest):
    weight = weight.double()
    bias = torch.zeros(len(weight)).double() if bias is None else bias.double()
    middle = function((x.low + x.high) / 2, weight, bias, *rest)
    radius = function((x.high - x.low) / 2, weight.abs(), None, *rest)
    terms = function(x.magnitude(), weight.abs(), bias.abs(), *rest)
    return Interval(middle - radius, middle + radius).widened(terms, weight[0].numel())


def batch_norm(x, weight, bias, mean, variance, training, momentum, eps, *_):
    scale = weight.double() / (variance.double() + eps).sqrt()
    scaled = corners(torch.mul, x, scale[:, None, None])
    shift = corners(torch.mul, -mean[:, None, None], scale[:, None, None])
    return add(add(scaled, shift), bias[:, None, None])


def add(a, b):
    a, b = interval(a), interval(b)
    return Interval(a.low + b.low, a.high + b.high).widened(a.magnitude() + b.magnitude())


def negated(x):
    return Interval(-x.high, -x.low)


def absolute(x):
    return Interval(torch.maximum(x.low, -x.high).clamp(min=0), x.magnitude())


def quantize(x, scale, zero, lowest, highest, dtype):
    steps = corners(torch.div, x, scale).widened(highest - lowest)
    return at_both_ends(lambda s, z: (s.round() + z).clamp(lowest, highest), steps, interval(zero))


def dequantize(codes, scale, zero, *_):
    zero = interval(zero)
    return corners(torch.mul, Interval(codes.low - zero.high, codes.high - zero.low), scale)


def choose_scale(x, lowest, highest, eps, dtype):
    below = Interval(-x.high.min().clamp(max=0), -x.low.min().clamp(max=0))
    above = Interval(x.low.max().clamp(min=0), x.high.max().clamp(min=0))
    scale = at_both_ends(torch.clamp, corners(torch.div, add(below, above), highest - lowest), eps)
    return scale, quantize(below, scale, lowest, lowest, highest, dtype)


RULES = {
    aten.linear: lambda *args: layer(aten.linear, *args),
    aten.conv2d: lambda *args: layer(aten.conv2d, *args),
    aten.batch_norm: batch_norm,
    aten.add: add,
    aten.neg: negated,
    aten.sub: lambda a, b: add(a, negated(interval(b))),
    aten.abs: absolute,
    aten.mul: lambda a, b: corners(torch.mul, a, b),
    aten.div: lambda a, b: corners(torch.div, a, b),
    aten.tanh: lambda x: at_both_ends(torch.tanh, x).widened(1),
    aten.sigmoid: lambda x: at_both_ends(torch.sigmoid, x).widened(1),
    aten.avg_pool2d: lambda x, *rest: at_both_ends(aten.avg_pool2d, x, *rest).widened(
        aten.avg_pool2d(x.magnitude(), *rest)
    ),
    aten.sym_size: lambda x, axis: x.low.shape[axis],
    quantized.quantize_per_tensor: quantize,
    quantized.dequantize_per_tensor: dequantize,
    quantized.choose_qparams: choose_scale,
}


class IntervalRun(torch.fx.Interpreter):
    def call_function(self, target, args, kwargs):
        leaves = pytree.tree_leaves((args, kwargs), is_leaf=is_interval)
        if target is operator.getitem or not any(map(is_interval, leaves)):
            return target(*args, **kwargs)  # weights are unpacked as they are in the file
        if target.overloadpacket in INCREASING:
            return at_both_ends(target, *args, **kwargs)
        return RULES[target.overloadpacket](*args, **kwargs)


def output_bounds(path, array):
    """For a .pt2 with one input and one output."""
    program = torch.export.load(path)
    stored = program.state_dict | program.constants
    values = [
        interval(array) if spec.target is None else stored[spec.target].detach()
        for spec in program.graph_signature.input_specs
    ]
    return IntervalRun(program.graph_module).run(*values)[0]
