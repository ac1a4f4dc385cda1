"""Sixty architectures with random weights, at small sizes where they allow it."""

import timm
import torch
import torchvision
import transformers

SAMPLES = 16

# By name, with the side of their images.
TORCHVISION = {
    "alexnet": 64, "resnet34": 64, "resnext50_32x4d": 64, "densenet121": 64, "googlenet": 64,
    "inception_v3": 96, "squeezenet1_1": 64, "shufflenet_v2_x1_0": 64, "mobilenet_v2": 64,
    "mobilenet_v3_small": 64, "mnasnet0_5": 64, "efficientnet_b0": 64, "regnet_y_400mf": 64,
    "convnext_tiny": 64, "swin_t": 64, "swin_v2_t": 64, "vit_b_32": 224,
    "lraspp_mobilenet_v3_large": 64, "deeplabv3_mobilenet_v3_large": 64,
}  # fmt: skip
TIMM = {
    "deit_tiny_distilled_patch16_224": 224, "mobilevit_xxs": 64, "test_nfnet": 64,
    "resnest14d": 64, "res2net50_14w_8s": 64, "ghostnet_100": 64, "repvgg_a0": 64, "dla34": 64,
    "ese_vovnet19b_dw": 64, "tf_efficientnet_lite0": 65, "mobilenetv4_conv_small": 64,
    "convnextv2_atto": 64, "poolformer_s12": 64, "pvt_v2_b0": 64, "levit_128s": 224,
    "xcit_nano_12_p16_224": 64, "edgenext_xx_small": 64, "resmlp_12_224": 224,
    "eva02_tiny_patch14_224": 224, "efficientvit_b0": 64, "resnetv2_18": 64,
}  # fmt: skip

ENCODER = {
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "intermediate_size": 128,
}
TEXT = ENCODER | {"vocab_size": 512, "pad_token_id": 0}
DECODER = TEXT | {"num_key_value_heads": 2, "head_dim": 16}
VISION = ENCODER | {"image_size": 64, "patch_size": 16}
TRANSFORMERS = {
    "BertForTokenClassification": TEXT,
    "RobertaForMaskedLM": TEXT,
    "DistilBertForQuestionAnswering": {"vocab_size": 512, "dim": 64, "n_layers": 2, "n_heads": 4},
    "AlbertModel": TEXT,
    "ElectraModel": TEXT,
    "MPNetModel": TEXT,
    "DebertaV2Model": TEXT,
    "ModernBertModel": TEXT,
    "T5EncoderModel": {"vocab_size": 512, "d_model": 64, "d_ff": 128, "num_layers": 2},
    "GPT2LMHeadModel": {"vocab_size": 512, "n_embd": 64, "n_layer": 2, "n_head": 4},
    "GPTNeoXForCausalLM": TEXT,
    "OPTForCausalLM": TEXT | {"ffn_dim": 128, "word_embed_proj_dim": 64},
    "BloomForCausalLM": {"vocab_size": 512},
    "LlamaForCausalLM": DECODER,
    "Qwen3ForCausalLM": DECODER,
    "Gemma2ForCausalLM": DECODER,
    "ViTModel": VISION,
    "Dinov2Model": VISION,
    "CLIPVisionModel": VISION,
    "SegformerForSemanticSegmentation": {},
}


def settled(model, side):
    """Random weights with untrained batch norms fade to nothing, so the norms see some images.

    Centred inputs to every ReLU would blow any rounding up into noise, in which a wrong file could
    hide; a positive shift keeps the network as calm as a trained one.
    """
    images = torch.randn(SAMPLES, 3, side, side)
    for module in model.modules():
        if isinstance(module, torch.nn.modules.batchnorm._BatchNorm):
            module.momentum = 1.0
            module.train()
            module.bias.uniform_(1, 2)
    model(images)
    return model.eval(), (images,), {}


def enlivened(model):
    """Some models start with their last layer, or whole blocks, at zero."""
    for parameter in model.eval().parameters():
        if not parameter.any():
            parameter.normal_(std=0.02)
    return model


def from_torchvision(name):
    options = {"weights_backbone": None} if "mobilenet_v3_large" in name else {}
    options |= {"init_weights": True} if name in ("googlenet", "inception_v3") else {}
    return settled(enlivened(torchvision.models.get_model(name, **options)), TORCHVISION[name])


def from_timm(name):
    return settled(enlivened(timm.create_model(name, exportable=True)), TIMM[name])


def from_transformers(name):
    model_class = getattr(transformers, name)
    config = model_class.config_class(**TRANSFORMERS[name])
    config.use_cache = False
    model = enlivened(model_class(config))
    if model.main_input_name == "pixel_values":
        return settled(model, 64)
    mask = (torch.arange(12) < torch.randint(6, 13, (SAMPLES, 1))).long()
    return model, (), {"input_ids": torch.randint(3, 512, (SAMPLES, 12)), "attention_mask": mask}


def architectures():
    """(name, a function that gives the model, its arguments and its keywords)"""
    libraries = (
        (TORCHVISION, from_torchvision),
        (TIMM, from_timm),
        (TRANSFORMERS, from_transformers),
    )
    return [(name, build) for names, build in libraries for name in names]
