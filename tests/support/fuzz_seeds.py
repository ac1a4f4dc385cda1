"""Small, valid inputs for each target of tests/fuzz/targets.cpp, in FOLDER/seeds/TARGET."""

import argparse
import collections
import io
import json
import re
import zipfile
from pathlib import Path

import numpy as np
import onnx
import onnx_models
import safetensors.torch
import soundfile
import torch
import yaml
from exporting import export
from PIL import Image
from random_graphs import random_case
from toy_policy import CONFIG

STORED_FORMATS = Path(__file__).parents[1] / "formats"
GRAPHS = ("higher_order", "nested", "mutating", "noisy", "dead_channels", "attention")


def saved(save, *arguments, **options):
    """The bytes of `save(*arguments, file)`."""
    file = io.BytesIO()
    save(*arguments, file, **options)
    return file.getvalue()


def without_checksums(archive):
    """PyTorch may record 0 for them, and so a changed byte reaches the parser behind the zip."""
    return re.sub(rb"(PK\x01\x02.{12}).{4}", rb"\1" + bytes(4), archive, flags=re.DOTALL)


def graph_entries(archive):
    def lean(entry):
        return {key: value for key, value in entry.items() if key not in chatter}

    chatter = ("stack_trace", "torch_fn", "from_node", "device", "source_fn_stack")
    with zipfile.ZipFile(io.BytesIO(archive)) as entries:
        return {
            name.split("/", 1)[1]: json.loads(entries.read(name), object_hook=lean)
            if name.endswith(".json")
            else len(entries.read(name))
            for name in entries.namelist()
            if re.search("/(models|weights|constants|extra)/", name)
        }


def exported_programs(fixtures):
    small = [saved(torch.export.save, export(random_case(seed))) for seed in (1, 2)]
    others = [(fixtures / f"{name}.pt2").read_bytes() for name in GRAPHS]
    deflated = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(small[0])) as old, zipfile.ZipFile(deflated, "w") as new:
        for name in old.namelist():
            with new.open(name, "w", force_zip64=True) as entry:
                entry.write(old.read(name))
            new.compression = zipfile.ZIP_DEFLATED
    return {
        "pt2": [without_checksums(archive) for archive in (*small, deflated.getvalue())],
        "graph": [json.dumps(graph_entries(archive)) for archive in small + others],
    }


def weights_files():
    layer = torch.nn.Sequential(torch.nn.Linear(2, 3), torch.nn.BatchNorm1d(3))
    odd = {"half": torch.ones(2, 3).half().T[1:], "flags": torch.ones(2).bool().expand(4, 2)}
    odd["narrow"] = torch.ones(2).to(torch.float8_e4m3fn)
    record = {"epoch": 3, "val_loss": np.float32(0.5), "top1": torch.tensor(0.5), "ema": odd}
    record |= {"args": argparse.Namespace(arch="resnet18"), "pytorch-lightning_version": "2"}
    record["callbacks"] = collections.OrderedDict(saver={"monitor": "f1", "current_score": 0.25})
    archives = [
        saved(torch.save, content, pickle_protocol=protocol)
        for content, protocol in ((layer, 2), (layer.state_dict(), 5), (record, 2))
    ]
    pickles = [zipfile.ZipFile(io.BytesIO(a)).read("archive/data.pkl") for a in archives]
    legacy = saved(torch.save, layer.state_dict(), _use_new_zipfile_serialization=False)
    flat = layer.state_dict() | {name: tensor.contiguous() for name, tensor in odd.items()}
    whole = safetensors.torch.save(flat, {"epoch": "3", "architecture": "resnet18"})
    return {
        "pickle": [*pickles, legacy, without_checksums(archives[1])],
        "safetensors": [whole, whole[8 : 8 + int.from_bytes(whole[:8], "little")]],
    }


def onnx_files():
    model = onnx.load(STORED_FORMATS / "version-1/classifier/model.onnx")
    inside = model.SerializeToString()
    onnx.external_data_helper.set_external_data(model.graph.initializer[0], "model.data", 8)
    model.graph.initializer[0].ClearField("raw_data")
    model.graph.initializer.append(onnx.helper.make_tensor("listed", 1, [2], [1.0, 2.0]))
    makers = (
        *(onnx_models.channels_last, onnx_models.keras_norm, onnx_models.fused_encoder),
        *(onnx_models.fused_convolution, onnx_models.branches, onnx_models.rare_operators),
        *(onnx_models.scikit_learn, onnx_models.noisy, onnx_models.suppression),
    )
    return {"onnx": [inside, *(m.SerializeToString() for m in (model, *(f() for f in makers)))]}


def samples():
    x = np.arange(64).reshape(2, 32)
    arrays = [x.astype("<f4"), np.asfortranarray(x.astype(">f8")), x.astype("u2"), x > 9]
    archives = [
        saved(lambda file, save=save: save(file, x=arrays[0], label=np.arange(2)))
        for save in (np.savez, np.savez_compressed)
    ]
    titles = ";".join(f"f{column}" for column in range(32))
    tables = [
        f"sep=;\r\n{titles};Label\r\n" + ("1,5;" * 32 + "3\r\n") * 2,
        ("0.25," * 31 + "1e-3\n") * 3,
        'file,class\n"a ""b"".jpg",1\nc.png,2\n',
        '{"text": "a", "label": [1, 2]}\n"b"\n',
    ]
    picture = Image.fromarray(x[:, :12].astype("u1").reshape(2, 4, 3))
    outlines = [[0, 0, 3.5, 1, 2, 4]], {"counts": [3, 2, 11]}, {"counts": "32;"}
    box = {"image_id": 1, "category_id": 2, "bbox": [0, 0, 2, 2], "iscrowd": 0}
    coco = {
        "images": [{"id": 1, "file_name": "a.pgm", "height": 4, "width": 4}],
        "categories": [{"id": 2, "name": "cat"}],
        "annotations": [box | {"segmentation": outline} for outline in outlines],
    }
    return {
        "labels": [json.dumps(coco), "0 0.5 0.5 0.2 0.1\n2 0 0 1 0 0.5 1\n"],
        "numpy": [saved(lambda file, a=a: np.save(file, a)) for a in arrays]
        + list(map(without_checksums, archives)),
        "table": [*tables, "A title\n\nid\ttext\n1\té\n".encode("utf-16")],
        "image": [
            saved(picture.convert(mode).save, format=form)
            for mode, form in (("RGB", "BMP"), ("P", "BMP"), ("RGB", "PPM"), ("L", "PPM"))
        ],
    }


def texts_and_sound():
    asked = {"question": "Who?", "answers": [{"text": "Ann", "answer_start": 0}]}
    squad = {"data": [{"paragraphs": [{"context": "Ann ran.", "qas": [asked]}]}]}
    turns = [{"from": "human", "value": "Hi"}, {"role": "gpt", "content": [{"text": "Yes"}]}]
    documents = squad, {"messages": turns}, {"translation": {"de": "Ja", "en": "Yes"}}, {}
    tone = np.sin(np.arange(400) / 3)[:, None] * [0.5, 0.25]
    return {
        "texts": [*map(json.dumps, documents), "question\tcontext\tanswer\nWho?\tAnn.\tAnn\n"],
        "sound": [
            saved(lambda file, form=form: soundfile.write(file, tone, 8000, format=form))
            for form in ("WAV", "FLAC", "OGG")
        ],
    }


def language_model_files():
    def files(config, model, steps):
        vocabulary = {
            "vocab": {"a": 0, "b": 1, "ab": 2, "<0x41>": 3},
            "merges": ["a b", ["a", "b"]],
        }
        frame = {"single": [{"SpecialToken": {"id": "<s>"}}, {"Sequence": {"id": "A"}}]}
        tokenizer = {
            "model": vocabulary | model,
            "added_tokens": [{"id": 4, "content": "<s>", "special": True}],
            "pre_tokenizer": {"pretokenizers": [{"type": step} for step in steps]},
            "post_processor": {"processors": [frame]},
        }
        templates = [{"name": "default", "template": "{{ messages }}"}]
        settings = {"bos_token": {"content": "<s>"}, "unk_token": "a", "chat_template": templates}
        generation = {"context": 64, "end_tokens": [1, 4], "prefixes": {"summarization": "sum: "}}
        names = "config.json", "tokenizer.json", "tokenizer_config.json", "generation"
        return json.dumps(dict(zip(names, (config, tokenizer, settings, generation), strict=True)))

    llama = {"model_type": "llama", "hidden_size": 32, "num_attention_heads": 2, "eos_token_id": 1}
    llama |= {"rms_norm_eps": 1e-5, "max_position_embeddings": 64, "sliding_window": 32}
    long = {"rope_theta": 5e5, "factor": 8, "original_max_position_embeddings": 16}
    llama3 = long | {"rope_type": "llama3", "low_freq_factor": 1, "high_freq_factor": 4}
    qwen = {"model_type": "qwen3", "head_dim": 16, "rope_scaling": long | {"type": "yarn"}}
    pieces = {"byte_fallback": True, "unk_token": "a"}
    return {
        "gguf": [
            files(llama | {"rope_parameters": llama3}, pieces, ["Metaspace"]),
            files(qwen, {}, ["Digits", "ByteLevel"]),
            files({"model_type": "gpt2", "n_head": 2}, {}, ["ByteLevel"]),
        ]
    }


def our_own_files():
    def documents(bundle):
        files = {file.name: json.loads(file.read_text()) for file in bundle.glob("*.json")}
        del files["recipe.json"]
        axes = [{"min": 1, "max": 32, "symbol": "s0"}, {"min": 4, "max": 4, "symbol": ""}]
        ports = [{"name": "x", "dtype": "float32", "axes": axes, "aliases": ["y"]}]
        return json.dumps(files | {"model.signature.json": {"inputs": ports, "outputs": ports}})

    backend = {"_target_": "X86InductorBackend", "is_dynamic": False}
    static = {"_target_": "PT2EQuantizationWorkflow", "targets": [{"pt2e_backend": backend}]}
    theirs = {"calibration_steps": 2, "quantization": static}
    theirs["pruning"] = [{"_target_": "versatil.pruning.UnstructuredPruner", "amount": 0.25}]
    theirs["modules"] = [{"module_path": "block", "pruning": "${pruning}"}]
    manifests = sorted(STORED_FORMATS.glob("*/*/compression_metadata.json"))
    return {
        "recipe": [file.read_bytes() for file in sorted(STORED_FORMATS.rglob("recipe.json"))],
        "project": [file.read_bytes() for file in sorted(STORED_FORMATS.rglob("*.bitpress"))],
        "bundle": [documents(manifest.parent) for manifest in manifests],
        # JSON is YAML too, and lets the fuzzer change values rather than bytes.
        "yaml": [CONFIG, yaml.safe_dump(theirs), json.dumps(theirs)],
    }


def write_seeds(fixtures):
    seeds = exported_programs(fixtures) | weights_files() | onnx_files() | samples()
    seeds |= texts_and_sound() | language_model_files() | our_own_files()
    for target, contents in seeds.items():
        (fixtures / "seeds" / target).mkdir(parents=True)
        for number, content in enumerate(contents):
            data = content.encode() if isinstance(content, str) else content
            (fixtures / "seeds" / target / str(number)).write_bytes(data)
