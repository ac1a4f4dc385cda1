"""Small ONNX files, in the spellings of the tools that write them."""

import numpy as np
import onnx
import torch
from onnx import numpy_helper, parser
from torch import nn

HEADER = '<ir_version: 9, opset_import: ["": {}, "com.microsoft": 1, "ai.onnx.ml": 1, "own": 1]>'


def noise(*shape, scale=1.0, seed=0):
    return (np.random.default_rng([seed, *shape]).standard_normal(shape) * scale).astype(np.float32)


def model_of(text, opset=17, **weights):
    """From ONNX's text syntax. A weight is an array, or a shape to fill with noise."""
    model = parser.parse_model(HEADER.format(opset) + text)
    for seed, (name, given) in enumerate(weights.items()):
        array = noise(*given, scale=0.2, seed=seed) if isinstance(given, tuple) else given
        model.graph.initializer.append(numpy_helper.from_array(np.asarray(array), name))
    return model


def channels_last():
    """As tf2onnx writes a Keras model when it does not optimize."""
    model = model_of(
        """keras (float[N, 16, 16, 3] photo) => (float[N, 5] scores) {
        a = Transpose <perm = [0, 3, 1, 2]> (photo)
        b = Conv <strides = [2, 2], auto_pad = "SAME_UPPER"> (a, first)
        c = Transpose <perm = [0, 2, 3, 1]> (b)
        d = Add(c, bias) e = Mul(d, gains) f = Add(e, bias) g = Relu(f)
        pads = Constant <value = int64[8] {0, 1, 1, 0, 0, 1, 1, 0}> () h = Pad(g, pads)
        i = Transpose <perm = [0, 3, 1, 2]> (h) j = Conv(i, second)
        k = Transpose <perm = [0, 2, 3, 1]> (j)
        l = Add(k, g) m = Concat <axis = 3> (l, g)
        n = ReduceMean <axes = [1, 2], keepdims = 0> (m)
        scores = MatMul(n, head) }""",
        13,
        first=(8, 3, 3, 3),
        bias=(8,),
        gains=(8,),
        second=(8, 8, 3, 3),
        head=(16, 5),
    )
    for node in model.graph.node:
        node.name = f"StatefulPartitionedCall/net/layer_{node.output[0]}/{node.op_type}"
    return model


def keras_norm():
    return model_of(
        """norm (float[N, 6, 8] x) => (float[N, 6, 8] y) {
        mean = ReduceMean <axes = [-1]> (x) centred = Sub(x, mean) square = Mul(centred, centred)
        variance = ReduceMean <axes = [-1]> (square) shifted = Add(variance, epsilon)
        root = Sqrt(shifted) inverse = Reciprocal(root) factors = Mul(inverse, gains)
        left = Mul(x, factors) moved = Mul(mean, factors) right = Sub(offsets, moved)
        y = Add(left, right) }""",
        13,
        epsilon=np.float32(1e-3),
        gains=(8,),
        offsets=(8,),
    )


def fused_encoder():
    """As ONNX Runtime's optimizer for transformers leaves a BERT."""
    return model_of(
        """bert (int32[N, L] input_ids, int32[N, L] attention_mask) => (float[N, L, 16] states) {
        a, lengths = com.microsoft.EmbedLayerNormalization(
            input_ids, "", words, places, "", gains, offsets, attention_mask)
        b = com.microsoft.Attention <num_heads = 2> (a, packed, packed_bias, lengths)
        c = MatMul(b, mix)
        d = com.microsoft.SkipLayerNormalization <epsilon = 1e-5> (c, a, gains, offsets, bias)
        e = com.microsoft.FusedMatMul <alpha = 0.5, transB = 1> (d, mix)
        f = com.microsoft.BiasGelu(e, bias) g = com.microsoft.FastGelu(f, bias)
        h = com.microsoft.MultiHeadAttention <num_heads = 4> (g, f, d, packed_bias, attention_mask)
        states = com.microsoft.QuickGelu <alpha = 1.0> (h) }""",
        words=(20, 16),
        places=(40, 16),
        gains=noise(16) + 2,
        offsets=(16,),
        packed=(16, 48),
        packed_bias=(48,),
        mix=(16, 16),
        bias=(16,),
    )


def fused_convolution():
    return model_of(
        """cnn (float[N, 4, 6, 6] x) => (float[N, 10] y) {
        a = com.microsoft.FusedConv <activation = "Clip", activation_params = [0.0, 1.0],
            pads = [1, 1, 1, 1]> (x, kernel, bias)
        b = Flatten(a)
        y = com.microsoft.FusedGemm <activation = "LeakyRelu", activation_alpha = 0.1, transB = 1>
            (b, head, head_bias) }""",
        kernel=(4, 4, 3, 3),
        bias=(4,),
        head=(10, 144),
        head_bias=(10,),
    )


def branches():
    """A function, an If that the inputs decide, and one that the sizes do."""
    return model_of(
        """choice (float[N, 64] x) => (float[N, 64] y) {
        total = ReduceSum <keepdims = 0> (x) is_high = Greater(total, zero)
        a = If(is_high) <then_branch = high () => (float[N, 64] p) { p = own.Layer(x, first) },
                         else_branch = low () => (float[N, 64] q) { q = MatMul(x, second) }>
        width = Shape <start = 1> (a) is_thin = Equal(width, one)
        y = If(is_thin) <then_branch = thin () => (float[N, 64] r) { r = Neg(a) },
                         else_branch = wide () => (float[N, 64] s) { s = Tanh(a) }> }
        <domain: "own", opset_import: ["": 17]>
        Layer (input, weight) => (output) { product = MatMul(input, weight) output = Relu(product) }
        """,
        zero=np.float32(0),
        one=np.array([1]),
        first=(64, 64),
        second=(64, 64),
    )


def rare_operators():
    """Between two layers: an operator, a sequence and a loop that have no form in Bitpress."""
    model = model_of(
        """rare (float[N, 3, 8, 8] x) => (float[N, 32] y) {
        a = Conv(x, kernel) b = LRN <size = 3> (a) c = Softmax <axis = 1> (b)
        parts = SplitToSequence <axis = 1> (c)
        d = SequenceAt(parts, zero) e = SequenceAt(parts, one) f = Add(d, e) g = Flatten(f)
        h = Loop(two, yes, g) <body = step (int64 i, bool go, float[N, 36] state)
            => (bool on, float[N, 36] next) { on = Identity(go) next = Add(state, g) }>
        y = MatMul(h, head) }""",
        11,
        kernel=(4, 3, 3, 3),
        head=(36, 32),
        zero=np.int64(0),
        one=np.int64(1),
        two=np.int64(2),
        yes=np.bool_(1),
    )
    onnx.helper.set_model_props(model, {"licence": "free", "stride": "32"})
    model.doc_string = "A model with rare operators."
    return model


def scikit_learn():
    """An MLPClassifier with named classes, as skl2onnx writes it."""
    return model_of(
        """mlp (float[?, 32] X) => (string[?] label, seq(map(string, float)) probabilities) {
        a = ai.onnx.ml.Scaler <offset = [0.5], scale = [2.0]> (X)
        b = MatMul(a, coefficient) c = Add(b, intercepts) d = Relu(c)
        e = MatMul(d, coefficient1) f = Softmax(e) best = ArgMax <axis = 1, keepdims = 0> (f)
        label = ai.onnx.ml.LabelEncoder <classes_strings = ["ant", "bee", "cat"]> (best)
        probabilities = ai.onnx.ml.ZipMap <classlabels_strings = ["ant", "bee", "cat"]> (f) }""",
        13,
        coefficient=(32, 128),
        intercepts=(1, 128),
        coefficient1=(128, 3),
    )


def noisy():
    return model_of(
        """noisy (float[N, 64] x) => (float[N, 64] y) {
        a = MatMul(x, weight) b = RandomNormalLike(a) y = Add(a, b) }""",
        weight=(64, 64),
    )


def suppression():
    """The number of its boxes depends on the input's values."""
    return model_of(
        """detector (float[1, 64] x) => (int64[kept, 3] chosen) {
        a = MatMul(x, weight) scores = Reshape(a, shape)
        chosen = NonMaxSuppression(boxes, scores, most, overlap, zero) }""",
        weight=(64, 64),
        shape=np.array([1, 1, 64]),
        boxes=np.arange(64, dtype=np.float32)[None, :, None] + np.float32([0, 0, 1, 1]),
        most=np.array([64]),
        overlap=np.float32([0.5]),
        zero=np.float32([0]),
    )


def voice():
    """Gives a signal whose length depends on the input's values."""
    return model_of(
        """voice (float[1, 64] x) => (float[1, time] sound) {
        a = MatMul(x, weight) peak = ReduceMax <keepdims = 0> (x) end = Mul(peak, rate)
        length = Cast <to = 7> (end) times = Range(zero, length, one) places = Mod(times, width)
        sound = Gather <axis = 1> (a, places) }""",
        weight=(64, 64),
        rate=np.float32(1000),
        **{name: np.int64(number) for name, number in (("zero", 0), ("one", 1), ("width", 64))},
    )


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.words, self.places = nn.Embedding(20, 32), nn.Parameter(torch.randn(1, 40, 32))
        self.norm, self.project = nn.LayerNorm(32), nn.Linear(32, 96)
        self.mix = nn.Sequential(nn.Linear(32, 32), nn.GELU(), nn.Linear(32, 32), nn.GELU("tanh"))
        self.head = nn.Linear(32, 20, bias=False)
        self.head.weight = self.words.weight

    def forward(self, input_ids, attention_mask):
        batch, length = input_ids.shape
        x = self.norm(self.words(input_ids) + self.places[:, :length])
        q, k, v = self.project(x).view(batch, length, 3, 4, -1).permute(2, 0, 3, 1, 4)
        hidden = (attention_mask == 0).view(batch, 1, 1, length)
        scores = (q @ k.transpose(2, 3) / 8**0.5).masked_fill(hidden, torch.finfo().min)
        again = nn.functional.scaled_dot_product_attention(q, k, scores.softmax(-1) @ v, ~hidden)
        return self.head(self.mix(again.transpose(1, 2).reshape(batch, length, -1)))


class Segmenter(nn.Module):
    def __init__(self):
        super().__init__()
        self.down = nn.Sequential(
            *(nn.Conv2d(3, 16, 3, 2, 1), nn.BatchNorm2d(16), nn.Hardswish()),
            *(nn.MaxPool2d(3, 2, 1), nn.Conv2d(16, 16, 3, 1, 1), nn.SiLU()),
        )
        self.up = nn.Sequential(nn.Upsample(scale_factor=2), nn.ConvTranspose2d(16, 4, 2, 2))

    def forward(self, images):
        masks = self.up(self.down(images))
        return nn.functional.interpolate(masks, images.shape[2:], mode="bilinear")


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(8, 32, batch_first=True, bidirectional=True)
        self.gru = nn.GRU(64, 32, batch_first=True)

    def forward(self, steps):
        return self.gru(self.lstm(steps)[0])[0][:, -1]


def tokens(batch, length, dtype=np.int64):
    mask = np.arange(length) < length - np.arange(batch)[:, None] % 3
    ids = np.random.default_rng(0).integers(0, 20, (batch, length))
    return {"input_ids": ids.astype(dtype), "attention_mask": mask.astype(dtype)}


def export_from_pytorch(kind, inputs, free_axes, opset, file, **options):
    torch.manual_seed(0)
    torch.onnx.export(
        kind().eval(),
        tuple(map(torch.from_numpy, inputs.values())),
        file,
        input_names=list(inputs),
        output_names=["result"],
        dynamic_axes=dict.fromkeys(inputs, free_axes) | {"result": {0: "batch"}},
        opset_version=opset,
        dynamo=False,
        **options,
    )
    return onnx.load(file)
