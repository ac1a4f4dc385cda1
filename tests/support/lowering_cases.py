"""Calls of every operator that has an ONNX lowering, with attributes drawn from a seed.

Each family gets `x`, reals with ties and exact multiples, and `n`, integers of which some pass 32
bits. Both are [batch, 4, height, width].
"""

import math
import operator
import random

import torch
import torch.nn.functional as F
from torch._higher_order_ops import map as map_rows
from torch._higher_order_ops import scan
from torchvision import ops

aten = torch.ops.aten


class Sweep(random.Random):
    """Records calls. The same seed draws the same attributes at any size."""

    def __init__(self, seed, *, is_fixed):
        super().__init__(seed)
        self.is_fixed, self.names, self.results = is_fixed, [], []

    def __call__(self, function, *args, **kwargs):
        result = function(*args, **kwargs)
        shown = [str(a.dtype) if isinstance(a, torch.Tensor) else a for a in args]
        for part in result if isinstance(result, tuple | list) else [result]:
            self.names.append(f"{getattr(function, '__name__', '')} {shown} {kwargs}")
            self.results.append(part.clone())

    def of(self, *choices):
        return self.choice(choices)

    def flag(self):
        return self.of(False, True)

    def axis(self):
        return self.randrange(-4, 4)

    def axes(self):
        return [axis - self.of(0, 4) for axis in self.sample(range(4), self.randint(1, 3))]

    def weights(self, *shape):
        return torch.tensor([self.gauss(0, 1) for _ in range(math.prod(shape))]).view(shape)


def activations(s, x, n):
    for function in (F.relu, F.relu6, F.selu, F.hardsigmoid, F.hardswish, F.silu, F.mish):
        s(function, x * s.of(1, 4, 40))
    for function in (F.elu, F.celu, F.leaky_relu):
        s(function, x * 3, s.of(0.2, 1.0, 2.5, -0.5))
    for _ in range(3):
        s(F.softplus, x * s.of(3, 50), s.of(0.5, 1, 2, -1), s.of(0.7, 1, 5, 20, 40))
    s(F.softplus, x * 3, 1, 1)
    s(aten.elu, x, 0.7, 1.5, 2)
    s(F.hardtanh, x, -s.random(), s.random())
    s(F.threshold, x, s.of(0.1, -1), s.of(0, 20))
    s(F.relu, (n % 7 - 3).int())
    s(F.prelu, x, s.weights(s.of(1, 4)))
    s(F.glu, x, s.of(1, -3))
    for approximate in ("none", "tanh"):
        s(F.gelu, x * 3, approximate=approximate)
    for function in (torch.softmax, torch.log_softmax):
        s(function, x * s.of(1, 60), s.axis(), s.of(None, torch.float64))
    for function in (aten._softmax, aten._log_softmax):
        s(function, x, s.axis(), False)


def arithmetic(s, x, n):
    small, other = n % 11 - 5, x.flip(1)
    for name in ["exp", "sin", "cos", "tanh", "sigmoid", "erf"]:
        s(getattr(torch, name), s.of(x, small))
    for name in ["log", "sqrt", "rsqrt", "reciprocal"]:
        s(getattr(torch, name), s.of(x, small))
    for name in ["abs", "neg", "floor", "ceil", "round", "sign", "square"]:
        s(getattr(torch, name), x * 2.5)
        s(getattr(torch, name), small if name == "square" else n)
    for function in (torch.add, torch.sub, torch.rsub):
        s(function, s.of(x, small), s.of(other, small.int(), 3), alpha=s.of(1, 2, -3))
    s(torch.add, x > 0, other > 0)
    s(torch.mul, x > 0, s.of(other > 0, 2, 0.5))
    s(torch.mul, n, 3)
    s(torch.div, s.of(x, small), s.of(other, 3, small))
    for function in (torch.floor_divide, torch.remainder):
        s(function, x, 0.1)
        s(function, x, s.of(0.7, -0.3, 2))
        s(function, x, other)
        s(function, n, s.of(3, -7, 2**33 + 1))
        s(function, small, 0.1)
    s(torch.div, x, 0.1, rounding_mode="floor")
    s(torch.div, n, s.of(3, -7), rounding_mode=s.of("floor", "trunc"))
    for base, exponent in ((x, s.of(2, 3, -1)), (x.abs(), 0.5), (2, x), (small, 3), (small, 0.5)):
        s(torch.pow, base, exponent)
    s(torch.pow, n % 1000 + 300_000, 3)
    s(torch.addcmul, x, other, x, value=s.of(1, -2))
    s(torch.addcdiv, x, other, x.abs() + 1, value=s.of(1, -2))
    s(torch.true_divide, small, s.of(other, 3))
    s(torch.div, x * 5, s.of(other, 0.5), rounding_mode="trunc")
    s(torch.fmod, x, s.of(0.7, -0.3, other))
    s(torch.fmod, n * 2**25 + 1, s.of(3, -7))
    s(torch.trunc, s.of(x * 2.5, n))
    s(torch.frac, x * 2.5)
    s(torch.hypot, x * s.of(1, 1e30), other)
    s(torch.signbit, s.of(x, -x.round(), n))
    s(torch.copysign, x, s.of(other, -other.round(), -2))
    for function in (torch.fmax, torch.fmin):
        s(function, x.log(), other.log())
    s(torch.round, x * 37.01, decimals=s.of(1, -1))
    s(torch.lerp, x, other, s.of(0.3, 1.5, x))


def special_functions(s, x, n):
    small, other, holes = n % 11 - 5, x.flip(1), x.log()
    for name in ["asin", "acos", "atan", "sinh", "cosh", "asinh", "acosh", "atanh"]:
        s(getattr(torch, name), s.of(x, small))
    s(torch.tan, x.clamp(-1.5, 1.5))
    for name in ["log2", "log10", "exp2", "log1p", "expm1"]:
        s(getattr(torch, name), s.of(x, small))
    for function in (torch.log1p, torch.expm1):
        s(lambda tiny, f=function: f(tiny) * 1e9, x * 1e-9)
        s(function, 1 / x.round())
    s(torch.atan2, x, other)
    s(torch.atan2, x.round(), -other.round())
    s(torch.atan2, 1 / x.round(), 1 / other.round())
    s(torch.logaddexp, x * s.of(1, 90), other)
    s(torch.logaddexp, x.relu().log(), other.relu().log())
    s(F.logsigmoid, x * s.of(1, 90))
    s(torch.isfinite, s.of(holes, holes.double()))
    s(torch.isfinite, n)
    s(torch.nan_to_num, holes / x.round(), s.of(0.0, 2.0), s.of(None, 7.0))


def choices(s, x, n):
    other, holes = x.flip(1), x.log()
    for function in (torch.maximum, torch.minimum, torch.max, torch.min):
        s(function, s.of(x, holes), other)
        s(function, n, n.flip(1))
    for function in (torch.clamp, torch.clip):
        s(function, s.of(x, holes), s.of(None, -0.5, 2), s.of(0.7, 1))
        s(function, n, s.of(0, -(2**35)), s.of(None, 2**40))
    s(torch.clamp, x, other, other + 1)
    s(torch.clamp, n % 9, 2.5)
    for function in (torch.clamp_min, torch.clamp_max):
        s(function, s.of(x, n), s.of(0, 1))
    for name in ["eq", "ne", "lt", "le", "gt", "ge"]:
        s(getattr(torch, name), s.of(x, holes), s.of(other, 0.1, 1))
        s(getattr(torch, name), n, s.of(n.flip(1), 2**31, 0.5))
        s(getattr(torch, name), x, torch.tensor(0.1, dtype=torch.float64))
        s(getattr(torch, name), (n % 256).to(torch.uint8), s.of(3, 200))
    for function in (torch.logical_and, torch.logical_or, torch.logical_xor):
        s(function, s.of(x, n), other > 0)
    for function in (torch.bitwise_and, torch.bitwise_or, operator.and_, operator.or_):
        s(function, x > 0, other > 0)
    for function in (torch.bitwise_xor, operator.xor):
        s(function, x > 0, other > 0)
    s(torch.logical_not, s.of(x, n))
    s(torch.bitwise_not, x > 0)
    s(torch.isnan, holes)
    s(torch.isinf, 1 / x)
    s(torch.isnan, n)
    s(torch.isinf, s.of(n, (1 / x).double()))
    s(torch.where, x > 0, s.of(x, n, other > 0), s.of(n % 2 == 0, 1))
    s(torch.masked_fill, s.of(x, n, other > 0), x < 0, s.of(1, -2))
    s(torch.masked_fill, x, x < 0, -math.inf)
    for dtype in (torch.bool, torch.int32, torch.float64, torch.float16):
        s(torch.Tensor.to, x * 7, dtype)
    s(aten._to_copy, n, dtype=torch.float32)
    s(torch.Tensor.type_as, x * 3, n)
    for function in (aten.contiguous, aten.detach, aten.alias, aten.lift_fresh_copy):
        s(function, x.mT)
    for function in (aten.alias_copy, aten.resolve_conj):
        s(function, x.mT)


def reductions(s, x, n):
    for function in (torch.sum, torch.amax, torch.amin):
        s(function, x, s.axes(), s.flag())
        s(function, n, s.axes(), s.flag())
    for function in (torch.mean, torch.logsumexp):
        s(function, x * s.of(1, 60), s.axes(), s.flag())
    s(torch.logsumexp, x.masked_fill(x < 0.5, -math.inf), 1)
    s(torch.mean, x, (2, 3), s.flag())
    s(torch.sum, x > 0)
    s(torch.sum, n * 4099 + 1)
    s(torch.sum, x, [])
    for function in (torch.max, torch.min):
        s(function, s.of(x, n))
        s(function, x, s.axis(), s.flag())
        s(function, n, s.axis(), s.flag())
    for function in (torch.argmax, torch.argmin, torch.any, torch.all):
        s(function, s.of(x, n), s.axis(), s.flag())
    s(torch.cumprod, x, s.axis())
    for function in (torch.var, torch.std, torch.var_mean, torch.std_mean):
        s(function, x + s.of(0, 100), [1, *s.sample((0, 2, -1), 1)], correction=s.of(0, 1, 2))
        s(function, x, 1, s.flag(), s.flag())
    s(torch.linalg.vector_norm, x, s.of(1, 2), s.axes(), s.flag())
    s(aten.norm.ScalarOpt_dim, x, s.of(1, 2), s.axes(), s.flag())
    for order in (0, 3, 0.5, math.inf, -math.inf):
        s(torch.linalg.vector_norm, x, order, s.axes(), s.flag())
    s(torch.prod, s.of(x, n % 5 + 300), 1, s.flag())
    for function in (torch.argmax, torch.argmin):
        s(function, s.of(x, n), keepdim=s.flag())
    s(torch.cumsum, s.of(x, n, x > 0), s.axis())
    for function in (torch.sum, torch.argmax, torch.softmax, torch.cumsum, torch.max):
        s(function, x[0, 0, 0, 0], s.of(0, -1))
    rows = x[:, :, 0]
    s(torch.cdist, rows, rows.flip(2)[:, 1:], s.of(1, 2, 3, math.inf))
    s(aten._cdist_forward, rows, rows[:1] + 1, 2.0, None)
    s(torch.pdist, rows[0], s.of(1, 2, 0))
    s(aten._pdist_forward, rows[0].contiguous(), 2.0)


def reshaping(s, x, n):
    batch, _, height, width = x.shape
    s(torch.Tensor.view, x, batch, -1)
    s(torch.reshape, n, (batch * height, -1, 2))
    s(aten._unsafe_view, x * 2, (-1, height, width))
    s(torch.Tensor.view_as, x.flatten(), n)
    s(torch.Tensor.reshape_as, x, n.mT)
    s(torch.flatten, x, s.of(0, 1, -3), s.of(1, 2, -1))
    s(torch.unflatten, x, s.of(1, -3), s.of((2, -1), (1, 2, 2)))
    s(torch.squeeze, x[:, :1], s.of(1, -3, (1,)))
    s(aten.squeeze.dims, x[:, :1], [])
    s(torch.unsqueeze, x, s.randrange(-5, 5))
    s(torch.permute, x, [axis - s.of(0, 4) for axis in s.sample(range(4), 4)])
    s(torch.transpose, n, s.axis(), s.axis())
    s(torch.t, x[:, 0, 0])
    s(aten.mT, x)
    s(torch.Tensor.expand, x[:, :1], 2, -1, 3, height, -1)
    s(torch.Tensor.expand_as, x[:, :1], n)
    s(torch.Tensor.repeat, x, [s.randint(1, 2) for _ in range(s.of(4, 5))])
    for function in (torch.cat, torch.concat, torch.stack):
        s(function, [x, s.of(-x, n % 5)], s.axis())
    s(F.pixel_shuffle, x, 2)
    s(F.pixel_unshuffle, x[:, :, :6, :6], s.of(2, 3))
    s(aten.numpy_T, x[:, 0, 0])
    for function in (torch.swapaxes, torch.swapdims, torch.movedim, torch.moveaxis):
        s(function, n, s.axis(), s.axis())
    s(torch.movedim, x, s.sample(range(4), 2), s.sample(range(-4, 0), 2))
    s(torch.tile, x, [s.randint(1, 2) for _ in range(s.of(2, 5))])
    s(torch.broadcast_to, x[:, :1], (2, batch, 3, height, width))
    s(torch.broadcast_tensors, x[:, :1], n[0, :, :, :1], x[0, 0, 0, 0] > 0)
    s(torch.meshgrid, x[0, 0, 0], x[0, 0, :, 0], x[0, :, 0, 0], indexing=s.of("ij", "xy"))


def padding(s, x, n):
    height = x.shape[2]
    s(F.pad, x, [s.randint(0, 4) for _ in range(4)], "circular")
    for count in (1, 2, 3):
        for kind in ("reflection", "replication"):
            amounts = [s.randint(0, 2) for _ in range(2 * count)]
            s(getattr(aten, f"{kind}_pad{count}d"), with_axes(x, count), amounts)
    for mode in ("reflect", "replicate"):
        s(F.pad, x, [s.randint(0, 2) for _ in range(4)], mode)
        s(F.pad, x, (2, -1, -1, 1), mode)
    s(F.pad, s.of(x, n), [s.randint(-1, 3) for _ in range(s.of(2, 4, 6))], value=s.of(0, 5))
    s(aten.constant_pad_nd, x, (1, height % 3), -1.5)


def indexing(s, x, n):
    picks = torch.tensor([s.randrange(-3, 3) for _ in range(3)])
    for _ in range(3):
        s(aten.slice, x, s.of(1, 2, -1), s.of(None, 1, -3), s.of(None, -1, 99), s.randint(1, 3))
    s(torch.narrow, x, s.of(1, -1), s.of(0, 1, -3), 2)
    s(torch.select, n, s.of(1, 2, -1), s.randrange(-3, 3))
    s(torch.index_select, x, s.of(1, -1), s.of(picks.abs() % 3, torch.tensor(1)))
    s(torch.index_select, x, 1, torch.tensor(2))
    s(F.embedding, n % 5, s.weights(5, 2))
    s(torch.gather, x, 1, n[:, : s.randint(1, 4)] % 4)
    s(torch.gather, x, 1, n[:, :, 1:, 1:] % 4)
    s(operator.getitem, x, (slice(None), picks))
    s(operator.getitem, x, (torch.arange(x.shape[0]).unsqueeze(1), picks))
    s(torch.split, x, s.of(1, 3), 1)
    s(torch.split, x, [1, x.shape[2] - 1], 2)
    s(torch.chunk, x, s.of(2, 3), -3)
    s(torch.unbind, x, 1)
    s(torch.chunk, torch.cat([x, -x], 2), 2, 2)
    s(torch.where, x > 0)
    s(aten.nonzero_numpy, n % 3)
    distinct = x + torch.arange(4).view(4, 1, 1) / 1000
    s(torch.median, distinct, 1, s.flag())
    bounds = torch.tensor([-1, 0, 0.5, 0.5, 2])
    s(torch.bucketize, x, bounds, right=s.flag(), out_int32=s.flag())
    s(torch.searchsorted, bounds + x[..., :1], x, right=s.flag())
    s(torch.topk, distinct, s.randint(1, 4), 1, s.flag())
    for values in (x, n, x.log(), x > 0):
        s(torch.sort, values.nan_to_num(math.nan, 9, -9), dim=s.axis(), stable=True)
    s(torch.argsort, x, dim=s.axis(), descending=True, stable=True)
    column = picks.unsqueeze(1)
    s(operator.getitem, x, (slice(None), column, picks))
    s(operator.getitem, x, (slice(None), column, slice(None), picks))
    s(operator.getitem, x, x > 0)
    s(operator.getitem, n, (slice(None), x[0, :, :, 0] > 0))
    s(torch.nonzero, s.of(x, n % 3, x > 0))
    s(torch.masked_select, n[:, :1], x[0] > 0)
    s(torch.diagonal, s.of(x, n), s.randint(-2, 2), *s.sample((1, 2, -1), 2))
    s(F.one_hot, n % 5, s.of(5, 7))
    s(torch.repeat_interleave, x, s.randint(1, 3), s.of(None, s.axis()))
    s(torch.roll, x, [s.randint(-20, 20), 1], [s.of(1, 2), -1])
    s(torch.flip, n, s.axes())
    for function in (torch.triu, torch.tril):
        s(function, s.of(x, n, x > 0), s.randint(-2, 2))


def scattering(s, x, n):
    other, places = x.flip(1), n % 4
    distinct = torch.argsort(n, dim=1, stable=True)[:, :2, 1:]
    picks, rows = torch.tensor([3, 0, 3]), torch.tensor([2, 0])
    s(torch.scatter, s.of(x, n), 1, distinct, s.of(1, -2))
    s(torch.scatter, x, -3, distinct, other)
    s(torch.scatter_add, n, 1, places, n.flip(2))
    for kind in ("sum", "prod", "mean"):
        for include_self in (False, True):
            s(torch.scatter_reduce, x, 1, places[:, 1:], other, kind, include_self=include_self)
    s(torch.index_add, x, 1, picks, other[:, 1:], alpha=s.of(1, -2))
    s(torch.index_copy, n, -1, rows, n[..., 3:5])
    s(torch.index_fill, x, s.of(1, 2, -1), picks, s.of(1.5, x[0, 0, 0, 0]))
    s(torch.slice_scatter, x, other[:, :2], 1, *s.of((1, 3, 1), (None, None, 2), (-2, 99, 1)))
    s(torch.select_scatter, n, n[:, :, 0], 2, s.of(1, -1))
    s(torch.masked_scatter, x, other[0] > 0, n.float())
    s(torch.index_put, x, (x > 0,), torch.tensor(7.0))
    s(aten.index_put, x, (None, rows), other[:, :1])
    s(aten.index_put, x, (None, picks, None, picks), other[0, 0, 0, 0], True)
    table, items = s.weights(5, 3), (n % 5).flatten(1)
    for mode in ("sum", "mean"):
        s(F.embedding_bag, items, table, mode=mode, padding_idx=s.of(None, 2, -1))
        offsets, is_closed = torch.tensor([0, 2, 2, 9]), s.flag()
        s(F.embedding_bag, items[0, :9], table, offsets, mode=mode, include_last_offset=is_closed)
    s(F.embedding_bag, items, table, mode="sum", per_sample_weights=x.flatten(1) / 8)
    s(lambda: aten._embedding_bag(table, items[0, :9], torch.tensor([0, 4]))[0])
    s(aten.embedding_renorm, x[0, 0], n[0, 0, 0, :3] % 6, 2.0, s.of(1.0, 2.0))
    s(torch.repeat_interleave, x, n[0, :, 0, 0] % 3, 1)
    s(torch.repeat_interleave, n[0, 0, 0] % 3)


def writes(s, x, n):
    y = x * 2
    row = y[:, 1]
    y[:, :2, 1:] = x[:, 2:, 1:]
    y.permute(0, 2, 3, 1)[..., 3].mul_(row)
    s(torch.clone, row)
    for part, factor in zip(y.chunk(2, 1), (3, -1), strict=True):
        part.mT.mul_(factor)
    y.flatten(1)[:, ::3].zero_()
    y.unbind(1)[2].add_(n[:, 0] % 5)
    y[x > 1] = 7
    y[:, :, :5, :6].diagonal(1, 2, 3).neg_()
    s(torch.diagonal_scatter, x[:, :, :5, :5], x[:, :, 0, :4], -1, 2, 3)
    y.mT.contiguous().add_(1)  # a copy
    y.double().add_(1)
    s(torch.clone, y)
    s(torch.clone, row)
    s(aten.zero, x)


def newer_operators(s, x, n):
    for function in (torch.bitwise_and, torch.bitwise_or, torch.bitwise_xor):
        s(function, n, s.of(n.flip(1), 6))
    s(torch.bitwise_not, n)
    s(torch.bitwise_right_shift, (n % 200).byte(), (n % 7).byte())
    for kind in ("amax", "amin"):
        s(torch.scatter_reduce, x, 1, n[:, 1:] % 4, x.flip(1), kind, include_self=s.flag())
    s(F.embedding_bag, (n % 5).flatten(1), s.weights(5, 3), mode="max", padding_idx=s.of(None, 2))
    columns = x[:, :, :2, :3].flatten(2)
    s(F.fold, s.of(columns, columns[0]), (3, 4), 2)
    volume, points = with_axes(x, 3), x[:, :3, :2, :2, None].permute(0, 2, 3, 4, 1) + 0.0123
    s(F.grid_sample, volume, points, "bilinear", s.of("zeros", "border"), s.flag())
    s(aten.grid_sampler_3d, volume, points, 0, 0, False)
    reductions(s, x, n)  # newer opsets take their axes as inputs
    s(torch.unbind, x, 1)


def spectra(s, x, n):
    def parts(values):
        return torch.view_as_real(values.resolve_conj())

    x = x / 8  # ONNX Runtime's transforms round at 1e-5 of their largest value
    signal = x[:, :, :6, :6].flatten(1)
    for name in ("fft", "ifft", "rfft"):
        norm = s.of(None, "ortho", "forward")
        s(parts, getattr(torch.fft, name)(x, s.of(None, 5, 8), s.of(1, 2, -1), norm))
        s(parts, getattr(torch.fft, f"{name}2")(x, norm=norm))
        s(parts, getattr(torch.fft, f"{name}n")(x, dim=(1, 3)))
    z = torch.complex(x, x.flip(1))
    s(torch.fft.irfft, z, s.of(None, 7, 8), 1)
    s(torch.fft.irfft2, z, (6, 9), norm="ortho")
    s(torch.fft.irfftn, z, dim=(2, 1))
    s(aten._fft_c2r, aten._fft_r2c(x, [1], 0, True), [1], 2, 4)
    settings = {"hop_length": 4, "win_length": 12, "window": torch.hann_window(12)}
    settings["normalized"] = s.flag()
    spectrum = torch.stft(s.of(signal, signal[0]), 16, **settings, return_complex=True)
    s(torch.abs, spectrum)
    s(torch.istft, spectrum * (1 + 0.5j), 16, **settings, length=s.of(None, 130))
    turned = torch.view_as_complex(x.permute(0, 2, 3, 1)[..., :2].contiguous())
    s(parts, turned.unsqueeze(1) * torch.polar(x.abs(), x).conj().resolve_conj() / (z + 5))
    s(torch.real, torch.cat([z, z.exp()], 1).sum(2))
    s(torch.imag, torch.einsum("nchw,ncvw->nhv", z, z))
    s(torch.angle, z + 0.0123)


def control_flow(s, x, n):
    weight = s.weights(4, 4)
    channels = x[:, :, 0, 0].clone()

    def mixed(values):
        return F.linear(values, weight).tanh()

    s(torch.cond, x.sum() > 0, mixed, lambda values: values.cos(), (channels,))
    s(torch.cond, x.shape[2] > x.shape[3], lambda v: (v + 1, v * 2), lambda v: (-v, v / 2), (x,))
    steps = n[0, 0, 0, 0] % 4
    start = (torch.zeros_like(steps), channels)
    s(torch.while_loop, lambda i, v: i < steps, lambda i, v: (i + 1, mixed(v)), start)
    s(map_rows, mixed, channels)
    s(scan, lambda total, row: (mixed(total + row), total * 2), channels[0].clone(), channels)
    s(lambda: x[:, 0, 0, 0] + steps.item() + aten._local_scalar_dense(x[0, 1, 0, 0]))


def detection(s, x, n):
    corners = (x[0, :, :, :2].flatten(1).T * 3 + 5).abs() + 0.0123
    boxes = torch.cat([corners[:, :2], corners[:, :2] + corners[:, 2:]], 1)
    scores = x[0, 0, :, 2:4].flatten() + torch.arange(boxes.shape[0]) / 1e4
    s(ops.nms, boxes, scores, s.of(0.2, 0.5))
    regions = F.pad(boxes, (1, 0))
    for aligned in (False, True):
        s(ops.roi_align, x, regions, (2, 3), s.of(1, 0.5), s.of(-1, 2), aligned)
    s(ops.roi_pool, x, regions, (3, 2), s.of(1, 0.5))


def sampling(s, x, n):
    # PyTorch's trace would fix the input's height and width if an affine grid took them.
    batch, height, width = x.shape[0], s.randint(2, 9), s.randint(2, 9)
    grid = x[:, :2].permute(0, 2, 3, 1) + 0.0123  # off the ties of "nearest"
    for mode in ("bilinear", "nearest", "bicubic"):
        for outside in ("zeros", "reflection", "border"):
            s(F.grid_sample, x, grid, mode, outside, s.flag())
    s(aten.grid_sampler_2d, x, grid, 0, 0, False)
    s(F.affine_grid, x[:, 0, :2, :3], (batch, 1, height, width), s.flag())
    s(F.affine_grid, x[:, 0, :3, :4], (batch, 1, 2, height, 3), s.flag())
    s(torch.Tensor.unfold, s.of(x, n), s.of(1, 2, -1), s.randint(1, 3), s.randint(1, 3))
    s(torch.as_strided, x * 2, (3, 2), (s.of(1, 5), 2), s.of(None, 3))
    for given in (x, x[0]):
        kernel, dilation, stride = ([s.randint(1, 2), s.randint(1, 2)] for _ in range(3))
        s(F.unfold, given, kernel, dilation, [s.randint(0, 2), 1], stride)


def recurrent(s, x, n):
    steps, hidden = x[:, :, :5, 0].mT, 3  # [batch, 5, 4]

    def cell_weights(gates, inputs, has_biases):
        rows = gates * hidden
        biases = [s.weights(rows), s.weights(rows)] if has_biases else []
        return [s.weights(rows, inputs), s.weights(rows, hidden), *biases]

    for name, gates in (("lstm", 4), ("gru", 3), ("rnn_tanh", 1), ("rnn_relu", 1)):
        layers, directions, has_biases, batch_first = s.of(1, 2), s.of(1, 2), s.flag(), s.flag()
        weights = []
        for inputs in (4, directions * hidden)[:layers]:
            for _ in range(directions):
                weights += cell_weights(gates, inputs, has_biases)
        first = x[:, : layers * directions, 1, :hidden].transpose(0, 1).contiguous()
        state = (first, -first) if name == "lstm" else first
        given = steps if batch_first else steps.transpose(0, 1)
        settings = (has_biases, layers, 0.0, False, directions == 2, batch_first)
        s(getattr(torch, name), given, state, weights, *settings)
        state = (first[0], -first[0]) if name == "lstm" else first[0]
        s(getattr(torch, f"{name}_cell"), steps[:, 0], state, *cell_weights(gates, 4, s.flag()))


def factories(s, x, n):
    batch, _, height, width = x.shape
    stripes = x.new_zeros(4, 1, 1)
    stripes[1:] = 2
    s(torch.mul, x, stripes)
    s(torch.matmul, torch.eye(4), x.transpose(1, 2))  # has no lowering, but depends on no input
    s(torch.arange, height)
    s(torch.arange, s.of(1, 0.5), height * 2, s.of(1, 3, 0.1, 0.7))
    s(torch.arange, width, -2, s.of(-1, -3), dtype=s.of(torch.int32, torch.float32))
    s(aten.scalar_tensor, height)
    s(torch.linspace, s.of(-1, 0.5), 3, s.of(1, 2, 7))
    s(aten.copy, x, s.of(n % 9, x[0, 0, 0]))
    for empty in (torch.empty(batch, 3), torch.empty_like(n), x.new_empty(width)):
        s(torch.fill, torch.empty_permuted((batch, 3), (1, 0)), 1)
        s(torch.fill, empty, s.of(2, x[0, 0, 0, 0]))
    for name, values in (("zeros", ()), ("ones", ()), ("full", (s.of(3, 2**40 + 1),))):
        dtype = s.of(torch.float32, torch.int64, torch.bool)
        s(getattr(torch, name), (batch, height // 2), *values, dtype=dtype)
        s(getattr(torch, f"{name}_like"), s.of(x, n), *values)
        s(getattr(torch.Tensor, f"new_{name}"), n, (width % 5 + 1,), *values)


def sizes(s, x, n):
    _, _, height, width = x.shape
    numbers = (height + width, height - width, height * width, -height, height**2, x.numel())
    numbers += ((height - width) // 3, (height - width) % 3, height / width, aten.sym_numel(x))
    numbers += (torch.sym_max(height, width), torch.sym_min(height, 7), torch.sym_float(height))
    numbers += (math.trunc(height * s.of(0.7, -1.5)), torch.sym_ite(height > width, height, width))
    truths = (height == width, height != 7, height < width, height <= 8, height >= width)
    truths += ((height > 6) & (width > 6), (height > 9) | (width > 9), torch.sym_not(height > 7))
    numbers += (torch.sym_sqrt(height),)
    for number in (*numbers, *(torch.sym_ite(truth, height, width * 2) for truth in truths)):
        s(torch.add, x[:, 0, 0, 0], number)


def products(s, x, n):
    rows, attend = x.flatten(0, 1), F.scaled_dot_product_attention
    channels = x.permute(0, 2, 3, 1)
    s(torch.matmul, x, x.mT)
    s(torch.matmul, n % 9, (n % 9).mT)
    s(torch.matmul, channels, x[0, :, 0, 0])
    s(torch.mm, x[0, 0], x[0, 1].mT)
    s(torch.mv, x[0, 0], x[0, 1, 0])
    s(torch.dot, x[0, 0, 0], x[0, 1, 0])
    s(torch.outer, x[0, 0, 0], n[0, :, 0, 0] % 9)
    s(torch.bmm, rows, rows.mT)
    s(torch.einsum, s.of("nchw,ncvw->nhv", "...w, ...w -> ...", "nchw,nchw"), x, x)
    s(torch.addmm, x[0, 2, :, :1], x[0, 0], x[0, 1].mT, beta=s.of(0, 1, 0.5), alpha=s.of(1, 2))
    s(torch.baddbmm, rows[..., :1], rows, rows.mT, beta=s.of(0, 1, 0.5), alpha=s.of(1, 2))
    for given in (channels, channels[:, 0, 0], channels[0, 0, 0]):
        s(F.linear, given, s.weights(3, 4), s.of(None, s.weights(3)))
    s(F.bilinear, channels, channels[..., 1:], s.weights(2, 4, 3), s.of(None, s.weights(2)))
    heads = x.transpose(1, 3)[:, :2].repeat(1, 2, 1, 1)  # [batch, 4, height, 4]
    hidden = (heads[..., :1] > 0).mT  # some queries may look at nothing
    s(attend, heads, heads, heads, scale=s.of(None, 0.3))
    s(attend, heads, heads[:, :, 1:], heads[:, :, 1:], is_causal=s.flag())
    s(attend, heads, heads, heads, is_causal=True, scale=s.of(None, 0.5))
    s(attend, heads, heads, heads, hidden)
    s(attend, heads, heads, heads, heads[..., :1].mT.masked_fill(hidden, -torch.inf))
    s(attend, heads, heads[:, :2], heads[:, 2:], enable_gqa=True)


def with_axes(x, count):
    return {1: x[:, :, 0], 2: x, 3: torch.stack([x, -x, x / 2, x + 1, 2 * x, x - 1], 2)}[count]


def convolutions(s, x, n):
    for count in (1, 2, 2, 3):
        kernel, groups = [s.randint(1, 3) for _ in range(count)], s.of(1, 2, 4)
        stride, dilation = ([s.randint(1, 2) for _ in kernel] for _ in range(2))
        padding, bias = [s.randint(0, 2) for _ in kernel], s.of(None, s.weights(4))
        given, weight = with_axes(x, count), s.weights(4, 4 // groups, *kernel)
        convolve = getattr(F, f"conv{count}d")
        s(convolve, given, weight, bias, stride, padding, dilation, groups)
        s(convolve, given[0], weight, bias, stride, padding, dilation, groups)
        s(convolve, given, weight, bias, 1, s.of("same", "valid"), dilation, groups)
        further = [s.randrange(step) for step in stride]
        transposed = getattr(F, f"conv_transpose{count}d")
        s(transposed, given, weight, bias, stride, s.randint(0, 1), further, groups, dilation)
        arguments = (stride, [1] * count, dilation, s.flag(), [0] * count, groups)
        s(aten.convolution, given, weight, bias, *arguments)


def pooling(s, x, n):
    for count in (1, 2, 2, 3):
        given, axes = with_axes(x, count), f"{count}d"
        kernel = [s.randint(1, 3) for _ in range(count)]
        window = kernel, [s.randint(1, 3) for _ in kernel], [s.randint(0, k // 2) for k in kernel]
        cut = given[..., :6] if count == 1 else given  # PyTorch would fix that length
        for ceil_mode in (False, True):
            s(getattr(F, f"avg_pool{axes}"), given, *window, ceil_mode, s.flag())
            s(getattr(F, f"max_pool{axes}"), cut, *window, s.of(1, 1, 2), ceil_mode)
        with_indices = getattr(aten, f"max_pool{axes}_with_indices")
        s(with_indices, s.of(cut, cut[0]), kernel)
        wanted = [s.randint(1, 9) for _ in kernel]
        s(getattr(F, f"adaptive_avg_pool{axes}"), given, wanted)
        s(getattr(F, f"adaptive_max_pool{axes}"), given, 1)
        s(getattr(F, f"adaptive_max_pool{axes}"), cut, wanted)
        if count > 1:
            s(getattr(F, f"avg_pool{axes}"), given, *window, s.flag(), s.flag(), 3)
            s(getattr(aten, f"_adaptive_avg_pool{axes}"), given, wanted)
    s(F.avg_pool2d, x, 3, 2, 1, True)
    for side in (5, 6):  # at one of them, ceil_mode's last window would start beyond the input
        cut = x[:, :, :side, :side]
        s(F.avg_pool2d, cut, 2, 2, 1, True, side == 5)
        s(aten.max_pool2d_with_indices, cut, 2, 2, 1, 1, True)
        s(aten.max_pool2d_with_indices, cut, [2, 1], [3, 2], [1, 0], [2, 1], True)
        s(aten.max_pool2d_with_indices, cut, 2, 4, 0, 2, True)


def resizing(s, x, n):
    for count, mode in (
        *enumerate(["nearest"] * 3, 1),
        (1, "linear"),
        (2, "bilinear"),
        (2, "bicubic"),
        (3, "trilinear"),
    ):
        given = with_axes(x, count)
        for _ in range(1 if count == 3 else 3):
            corners = {} if mode == "nearest" else {"align_corners": s.flag()}
            size = [s.of(1, 5, 14, 41, 128) for _ in range(count)] if count < 3 else 7
            factor = s.of(2, 3, 0.5, 1.5, 0.7, 1.1, 2.3, 4 / 3)
            s(F.interpolate, given, size, mode=mode, **corners)
            s(F.interpolate, given, scale_factor=factor, mode=mode, **corners)
    s(F.interpolate, x[:, :, :3], x.shape[2:])
    s(aten.upsample_nearest2d.default, x, [x.shape[2] * 2, x.shape[3] * 2], 2.0, 2.0)
    s(F.interpolate, x[:, :, :3], scale_factor=1.25, mode="bilinear")  # keeps the height


def normalizations(s, x, n):
    x, eps = x + s.of(0, 5), s.of(1e-5, 0.1)
    mean, variance = s.weights(4), s.weights(4).abs()
    # Set apart: ONNX Runtime takes the variance in one pass, which rounds nearly equal values off.
    channels = x.permute(0, 2, 3, 1) + torch.arange(4) * 3
    affine = s.of((None, None), (s.weights(4), s.weights(4)))
    batch, _, height, width = x.shape
    for function, *arguments in (
        (aten.native_batch_norm, x, *affine, mean, variance, False, 0.1),
        (aten._native_batch_norm_legit_no_training, x, *affine, mean, variance, 0.1),
        (aten.native_layer_norm, channels, [4], *affine),
        (aten.native_group_norm, x, *affine, batch, 4, height * width, 2),
    ):
        s(function, *arguments, eps)
    s(aten._native_batch_norm_legit.no_stats, x, *affine, True, 0.1, eps)
    s(F.batch_norm, s.of(x, x[:, :, 0, 0]), mean, variance, *affine, eps=eps)
    s(F.layer_norm, channels, [4], *affine, eps)
    s(F.layer_norm, channels[:, :, :3], [3, 4], eps=eps)
    s(F.group_norm, x, s.of(1, 2, 4), *affine, eps)
    s(F.instance_norm, x, None, None, *affine, eps=eps)
    s(F.instance_norm, x, mean, variance, *affine, False, eps=eps)
    s(F.rms_norm, channels, [4], affine[0], s.of(None, eps))


FAMILIES = (
    *(activations, arithmetic, choices, reductions, reshaping, indexing, factories, sizes),
    *(products, convolutions, pooling, resizing, normalizations),
    *(special_functions, padding, scattering, sampling, recurrent),
    *(writes, newer_operators, spectra, control_flow, detection),
)
OLDEST_OPSETS = {scattering: "16", sampling: "16", detection: "16"}
OLDEST_OPSETS |= {newer_operators: "20", spectra: "20"}
