"""Many families of models as ONNX files with random weights, each taken to a verified bundle."""

import re
import warnings

import numpy as np
import onnx
import onnx_models
import timm
import torch
import torchvision
import transformers
from judge import onnx_session, run_session, sqnr
from onnx_sources import declarations
from onnxruntime.transformers import optimizer

SMALL = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
IMAGE_AXES, TEXT_AXES = {0: "batch"}, {0: "batch", 1: "length"}


class First(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, first, mask=None):
        result = self.model(first) if mask is None else self.model(first, attention_mask=mask)
        return result["out"] if "out" in result else result[0]


def families():
    """The name of each, its model, its inputs and their free axes."""
    images, texts = {"images": onnx_models.noise(2, 3, 224, 224)}, onnx_models.tokens(2, 9)
    for name in (
        *("convnext_atto", "deit_tiny_patch16_224", "swin_tiny_patch4_window7_224"),
        *("tf_efficientnet_lite0", "mobilevit_xxs", "ghostnet_050", "levit_128s", "regnety_002"),
    ):
        yield name, timm.create_model(name), images, IMAGE_AXES
    yield "shufflenet", torchvision.models.shufflenet_v2_x0_5(), images, IMAGE_AXES
    segmenter = torchvision.models.segmentation.lraspp_mobilenet_v3_large(weights_backbone=None)
    yield "lraspp", First(segmenter), images, {0: "batch", 2: "height", 3: "width"}
    detector = torchvision.models.detection.ssdlite320_mobilenet_v3_large(
        weights_backbone=None, num_classes=3
    )
    yield "ssdlite", detector, {"images": onnx_models.noise(1, 3, 320, 320)}, {}
    for name in ("bert", "roberta", "deberta-v2", "mpnet", "gpt2", "llama"):
        config = transformers.AutoConfig.for_model(
            name, **SMALL, vocab_size=99, intermediate_size=128, use_cache=False
        )
        model = First(transformers.AutoModel.from_config(config))
        yield name, model, texts, TEXT_AXES
    config = transformers.AutoConfig.for_model("wav2vec2", **SMALL, conv_dim=[32] * 7)
    clips = {"input_values": onnx_models.noise(2, 8000)}
    yield "wav2vec2", First(transformers.AutoModel.from_config(config)), clips, TEXT_AXES


def check_file(context, name, file, inputs):
    bundle = context.scratch / "bundle"
    result = context.programs.run("compress", file, "--overwrite", "-o", bundle)
    if result.code != 0:
        context.table.holds(f"{name}: {result.errors.splitlines()[-2][:150]}", False)
        return
    written, arrays = bundle / "model.onnx", list(inputs.values())
    expected, actual = (run_session(onnx_session(f), arrays) for f in (file, written))
    size = result.json["size_bytes"] / result.json["float_size_bytes"]
    kept = re.findall(r"as they are: (.*)\.", result.errors) or ["nothing"]
    is_alike = [e.shape for e in expected] == [a.shape for a in actual]
    context.table.holds(
        f"{name}: size, dB; kept {kept[0]}",
        declarations(file) == declarations(written) and size < 0.7,
        f"{size:.2f}, {sqnr(expected, actual) if is_alike else np.nan:.0f}",
    )


def check_onnx_families(context):
    warnings.simplefilter("ignore")
    torch.manual_seed(0)
    for name, model, inputs, axes in families():
        file = context.scratch / f"{name}.onnx"
        torch.onnx.export(
            model.eval(),
            tuple(map(torch.from_numpy, inputs.values())),
            file,
            input_names=list(inputs),
            dynamic_axes=dict.fromkeys(inputs, axes),
            opset_version=17,
            dynamo=False,
        )
        check_file(context, name, file, inputs)
        if name == "bert":
            fused = optimizer.optimize_model(str(file), "bert", 4, 64)
            fused.convert_float_to_float16(keep_io_types=True)
            fused.save_model_to_file(str(file))
            check_file(context, "bert, optimized as float16", file, inputs)


def check_onnx_large(context):
    """A file beyond protobuf's limit, whose weights lie beside it."""
    width, layers = 4096, 34
    steps = " ".join(f"p{i} = MatMul(x{i}, w{i}) x{i + 1} = Add(x{i}, p{i})" for i in range(layers))
    ports = f"(float[N, {width}] x0) => (float[N, {width}] x{layers})"
    model, file = onnx_models.model_of(f"large {ports} {{ {steps} }}"), context.scratch / "m.onnx"
    with (context.scratch / "m.onnx_data").open("wb") as data:
        for i in range(layers):
            weight = onnx_models.noise(width, width, scale=0.002, seed=i)
            tensor = onnx.numpy_helper.from_array(weight, f"w{i}")
            onnx.external_data_helper.set_external_data(
                tensor, "m.onnx_data", data.tell(), weight.nbytes
            )
            tensor.ClearField("raw_data")
            data.write(weight.tobytes())
            model.graph.initializer.append(tensor)
    file.write_bytes(model.SerializeToString())
    peak, report = context.programs.peak_memory("compress", file, "-o", context.scratch / "bundle")
    whole = report["float_size_bytes"]
    context.table.holds(f"{whole / 1e9:.2f} GB verify", report["verification"]["holds"])
    context.table.at_most("size over float", report["size_bytes"] / whole, 0.26)
    context.table.row("peak memory over the file's size", f"{peak / whole:.2f}")
