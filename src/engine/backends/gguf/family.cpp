#include "engine/backends/gguf/family.h"

#include "engine/core/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <numbers>

namespace bitpress {
namespace {

using Names = std::map<std::string, std::string>;

const Names llamaCppArchitectures{{"llama", "llama"},
                                  {"mistral", "llama"},
                                  {"qwen2", "qwen2"},
                                  {"qwen3", "qwen3"},
                                  {"gpt2", "gpt2"}};

/// By what follows a block's number in a module's path.
const Names namesInBlock{{"input_layernorm", "attn_norm"},
                         {"self_attn.q_proj", "attn_q"},
                         {"self_attn.k_proj", "attn_k"},
                         {"self_attn.v_proj", "attn_v"},
                         {"self_attn.q_norm", "attn_q_norm"},
                         {"self_attn.k_norm", "attn_k_norm"},
                         {"self_attn.o_proj", "attn_output"},
                         {"post_attention_layernorm", "ffn_norm"},
                         {"mlp.gate_proj", "ffn_gate"},
                         {"mlp.up_proj", "ffn_up"},
                         {"mlp.down_proj", "ffn_down"},
                         {"ln_1", "attn_norm"},
                         {"attn.c_attn", "attn_qkv"},
                         {"attn.c_proj", "attn_output"},
                         {"ln_2", "ffn_norm"},
                         {"mlp.c_fc", "ffn_up"},
                         {"mlp.c_proj", "ffn_down"}};

const Names namesOutsideBlocks{{"embed_tokens", "token_embd"}, {"wte", "token_embd"},
                               {"wpe", "position_embd"},       {"norm", "output_norm"},
                               {"ln_f", "output_norm"},        {"lm_head", "output"}};

Error unlikeLlamaCpp(const std::string& key, const Json& value)
{
    return inputError(msg("The model's configuration sets %1 to %2, which a GGUF file from "
                          "Bitpress cannot express.")
                          .with(key, value.dump()),
                      msg("Export as ONNX."));
}

/// The setting under `key`. Every number among them is a size or a factor.
template <typename T>
T settingIn(const Json& settings, const char* key, const std::optional<T>& otherwise = {})
{
    const Json value = settings.value(key, Json());
    if (value.is_null() && otherwise) {
        return *otherwise;
    }
    const bool fits = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>
                          ? value.is_number() && value > 0 && value <= INT32_MAX &&
                                (value >= 1 || std::is_floating_point_v<T>)
                          : value.type() == Json(otherwise.value_or(T())).type();
    if (!fits) {
        throw unlikeLlamaCpp(key, value);
    }
    return value.get<T>();
}

const Shape& shapeIn(const Gguf& file, const std::string& name)
{
    const auto found = std::ranges::find(file.tensors, name + ".weight", &Gguf::Entry::name);
    if (found == file.tensors.end()) {
        throw inputError(msg("The model has no weight that GGUF would call %1.").with(name),
                         msg("Export as ONNX."));
    }
    return found->shape;
}

/// What Llama 3 divides each frequency by: nothing for short waves, all of `factor` for long ones.
std::vector<float> llama3Divisors(const Json& rotation, int64_t headSize)
{
    const auto factor = settingIn<double>(rotation, "factor");
    const auto low = settingIn<double>(rotation, "low_freq_factor");
    const auto high = settingIn<double>(rotation, "high_freq_factor");
    const auto context = settingIn<double>(rotation, "original_max_position_embeddings");
    std::vector<float> divisors;
    for (int64_t i = 0; i < headSize; i += 2) {
        const double wavelength = 2 * std::numbers::pi *
                                  std::pow(settingIn<double>(rotation, "rope_theta"),
                                           static_cast<double>(i) / static_cast<double>(headSize));
        const double kept = std::clamp(((context / wavelength) - low) / (high - low), 0.0, 1.0);
        divisors.push_back(static_cast<float>(1 / std::lerp(1 / factor, 1.0, kept)));
    }
    return divisors;
}

} // namespace

template <typename T>
T GgufFamily::setting(const char* key, const T& otherwise) const
{
    return settingIn<T>(*m_configuration, key, std::optional<T>(std::in_place, otherwise));
}

GgufFamily::GgufFamily(const fs::path& sidecarFolder)
    : m_configuration(std::make_unique<Json>(
          sidecarFolder.empty() ? Json() : jsonObjectIn(sidecarFolder / "config.json")))
{
    const Message supported = msg("It takes language models of the Llama, Mistral, Qwen2, Qwen3 "
                                  "and GPT-2 architectures. Export others as ONNX.");
    if (!m_configuration->contains("model_type")) {
        throw inputError(msg("GGUF needs a Hugging Face model that generates text, with its "
                             "config.json and its tokenizer."),
                         supported);
    }
    const auto type = settingIn<std::string>(*m_configuration, "model_type");
    if (!llamaCppArchitectures.contains(type)) {
        throw inputError(msg("Bitpress cannot write the architecture \"%1\" as GGUF.").with(type),
                         supported);
    }
    m_name = llamaCppArchitectures.at(type);
    requireSetting("hidden_act", "silu");
    requireSetting("activation_function", "gelu_new");
    requireSetting("scale_attn_weights", true);
    requireSetting("scale_attn_by_inverse_layer_idx", false);
    const auto scaling = settingIn<std::string>(rotation(), "rope_type");
    if (scaling != "default" && scaling != "linear" && (scaling != "llama3" || m_name != "llama") &&
        scaling != "yarn") {
        throw unlikeLlamaCpp("rope_type", scaling);
    }
}

GgufFamily::~GgufFamily() = default;

void GgufFamily::requireSetting(const char* key, const Json& usual) const
{
    if (setting(key, usual) != usual) {
        throw unlikeLlamaCpp(key, m_configuration->at(key));
    }
}

/// transformers 5 has "rope_parameters", where 4 has "rope_theta" and "rope_scaling".
Json GgufFamily::rotation() const
{
    Json all = setting("rope_parameters", setting("rope_scaling", Json::object()));
    all.emplace("rope_type", all.value("type", Json("default")));
    all.emplace("rope_theta", setting("rope_theta", 10000.0));
    return all;
}

int64_t GgufFamily::headSize() const
{
    constexpr int64_t ofQwen3 = 128;
    constexpr int64_t largest = 1 << 16;
    const int64_t size =
        setting("head_dim", m_name == "qwen3" ? ofQwen3
                                              : setting("hidden_size", int64_t{0}) /
                                                    setting("num_attention_heads", int64_t{32}));
    if (size == 0 || size > largest) {
        throw unlikeLlamaCpp("head_dim", size);
    }
    return size;
}

std::string GgufFamily::tensorNameOf(const std::string& modulePath) const
{
    const std::vector<std::string> parts = split(modulePath, '.');
    const auto number = std::ranges::find_if(parts, [](const std::string& part) {
        return !part.empty() && std::isdigit(static_cast<unsigned char>(part[0])) != 0;
    });
    if (number == parts.end()) {
        const auto found = namesOutsideBlocks.find(parts.empty() ? "" : parts.back());
        return found != namesOutsideBlocks.end() ? found->second : "";
    }
    const auto found = namesInBlock.find(join({number + 1, parts.end()}, "."));
    return found != namesInBlock.end() ? "blk." + *number + "." + found->second : "";
}

int64_t GgufFamily::interleavedRowsOf(const std::string& tensorName) const
{
    const bool rotates = tensorName.ends_with(".attn_q") || tensorName.ends_with(".attn_k");
    return m_name == "llama" && rotates ? headSize() : 0;
}

void GgufFamily::describe(Gguf& file) const
{
    const auto add = [&](const char* key, int64_t number) {
        file.metadata[m_name + "." + key] = static_cast<uint32_t>(number);
    };
    file.metadata["general.architecture"] = m_name;
    add("block_count", std::ranges::count_if(file.tensors, [](const Gguf::Entry& tensor) {
            return tensor.name.ends_with(".ffn_up.weight");
        }));
    add("embedding_length", shapeIn(file, "token_embd").at(1));
    add("feed_forward_length", shapeIn(file, "blk.0.ffn_up").at(0));
    if (m_name == "gpt2") {
        add("context_length", shapeIn(file, "position_embd").at(0));
        add("attention.head_count", setting("n_head", int64_t{12}));
        file.metadata["gpt2.attention.layer_norm_epsilon"] = setting("layer_norm_epsilon", 1e-5F);
        return;
    }
    // llama.cpp gives these architectures no sliding window, so they agree only within one.
    const int64_t context = setting("max_position_embeddings", int64_t{2048});
    const bool slides = setting("use_sliding_window", m_name == "llama");
    add("context_length", slides ? std::min(context, setting("sliding_window", context)) : context);
    add("attention.head_count", shapeIn(file, "blk.0.attn_q").at(0) / headSize());
    add("attention.head_count_kv", shapeIn(file, "blk.0.attn_k").at(0) / headSize());
    for (const char* key :
         {"attention.key_length", "attention.value_length", "rope.dimension_count"}) {
        add(key, headSize());
    }
    file.metadata[m_name + ".attention.layer_norm_rms_epsilon"] = setting("rms_norm_eps", 1e-6F);
    describeRotation(file);
}

void GgufFamily::describeRotation(Gguf& file) const
{
    const Json settings = rotation();
    const std::string scaling = settings.at("rope_type");
    const std::string prefix = m_name + ".rope.";
    file.metadata[prefix + "freq_base"] = settingIn<float>(settings, "rope_theta");
    if (scaling == "llama3") {
        const Tensor divisors = Tensor::of(llama3Divisors(settings, headSize()));
        file.tensors.push_back({.name = "rope_freqs.weight",
                                .shape = divisors.shape(),
                                .bytes = [divisors] { return Tensor(divisors); }});
    } else if (scaling != "default") {
        file.metadata[prefix + "scaling.type"] = scaling;
        file.metadata[prefix + "scaling.factor"] = settingIn<float>(settings, "factor");
    }
    if (scaling == "yarn") {
        file.metadata[prefix + "scaling.original_context_length"] =
            settingIn<uint32_t>(settings, "original_max_position_embeddings",
                                setting("max_position_embeddings", uint32_t{0}));
    }
}

} // namespace bitpress
