#include "engine/backends/gguf/gguf_backend.h"

#include "engine/backends/gguf/gguf_model.h"
#include "engine/data/tokenizer.h"
#include "engine/formats/damage.h"
#include "engine/graph/cache.h"
#include "engine/python/optional_runtimes.h"
#include "engine/runtime/decoder.h"
#include "engine/runtime/deployment.h"
#include "engine/runtime/python_session.h"

namespace bitpress {
namespace {

/// They touch each way in which llama.cpp's rules for splitting words differ.
const std::vector<std::string> textsToTokenize{
    "It's 1234567 km (or 3.14 m), isn't it? WE'LL see.",
    "def area(r):\n    return 2 * r  # twice\n\n\tdone\r\n",
    "Gr\u00fc\u00dfe, \u4e16\u754c! \U0001F642"};
constexpr int64_t longerThanThoseTexts = 1000;

/// llama.cpp keeps the keys and values itself, so the decoder's cache is only the tokens so far.
Signature stepOfLlamaCpp(int64_t vocabulary)
{
    const auto port = [](const std::string& name) {
        return InputPort{.name = name,
                         .dtype = DType::Int64,
                         .axes = {{.symbol = "batch_size"}, {.symbol = name + "_length"}}};
    };
    const InputPort tokens = port("input_ids");
    std::vector<Axis> scores = tokens.axes;
    scores.push_back(Axis::fixedAt(vocabulary));
    return {
        .inputs = {tokens, port("attention_mask"), port(std::string(cache::pastPrefix) + "tokens")},
        .outputs = {"logits", std::string(cache::presentPrefix) + "tokens"},
        .outputForms = {{DType::Float32, scores}, {tokens.dtype, tokens.axes}}};
}

Deployment deployGguf(std::shared_ptr<Bridge> bridge, const fs::path& file, const Job& job)
{
    rejectPlaceholderFile(file, Storage::map(file).view());
    auto session = std::make_unique<PythonSession>(std::move(bridge),
                                                   PythonSession::Loading{"load_gguf", file}, job);
    const Json facts = session->facts();
    auto decoder = std::make_unique<Decoder>(
        Decoder::Part{std::move(session), stepOfLlamaCpp(facts.at("vocabulary"))}, std::nullopt);
    if (!facts.at("has_vector_kernels").get<bool>()) {
        job.note(msg("This build of llama.cpp uses neither AVX nor NEON, so its times say little "
                     "about one that does. Put such a build on the PATH to have it used."));
    }
    Signature signature = decoder->signature();
    for (InputPort& port : signature.inputs) {
        port.axes[1].max = facts.at("context");
    }
    return {std::move(decoder), signature};
}

TokenIds endTokensOf(const ModelCard& card)
{
    return card.generation.value_or(GenerationSettings()).endTokens;
}

class GgufBackend : public Backend {
public:
    GgufBackend()
        : Backend({.name = "gguf",
                   .title = msg("llama.cpp (.gguf)"),
                   .artifactFormat = "gguf",
                   .runtime = "llama_cpp",
                   .runnerModule = "llama_running",
                   .measuresForeignFiles = true})
    {
    }

    Capabilities capabilities(const Plan& /*plan*/) const override { return {.blockTypes = true}; }

    void adapt(PlannedLayer& planned, const Tensor& /*weight*/,
               int64_t /*groupSize*/) const override
    {
        if (planned.layer.modulePath.ends_with(".wpe") && planned.scheme != Scheme::Float16) {
            planned.scheme = Scheme::Float16;
            planned.reason = msg("llama.cpp leaves a table of positions unquantized");
        }
    }

    void requireExportable(const Model& model, const Plan& plan, const Job& /*job*/) const override
    {
        ggufOf(model, plan, {});
        if (std::ranges::any_of(plan.layers,
                                [](auto& planned) { return planned.pruning.removes; })) {
            throw inputError(msg("llama.cpp needs layers of equal width, so a GGUF file cannot "
                                 "lose channels."),
                             msg("Leave out the pruning, or export as ONNX."));
        }
    }

    std::shared_ptr<void> start(const Job& job) const override { return runtime().bridge(job); }

    std::optional<Delegation> write(const Model& model, const ModelCard& card, const Plan& plan,
                                    const fs::path& file, const Job& job) const override
    {
        ggufOf(model, plan, endTokensOf(card)).write(file, job);
        return std::nullopt;
    }

    int64_t sizeOf(const Model& model, const ModelCard& card, const Plan& plan,
                   const Job& /*job*/) const override
    {
        return ggufOf(model, plan, endTokensOf(card)).byteSize();
    }

    Deployment load(const fs::path& file, const Job& job) const override
    {
        return deployGguf(runtime().bridge(job), file, job);
    }

    Deployment loadOn(const std::shared_ptr<Bridge>& device, const fs::path& file,
                      const std::vector<Tensor>& /*example*/, const Job& job) const override
    {
        return deployGguf(device, file, job);
    }

    void verifyExtras(const Model& model, const fs::path& file, const Job& job) const override
    {
        job.begin(msg("Verifying the tokenizer in the file"));
        const std::vector<std::vector<int32_t>> given = runtime().bridge(job)->call(
            "tokenize_with_gguf", {{"model", fs::absolute(file)}, {"texts", textsToTokenize}}, job);
        Tokenizer own({.tokenizer = model.sidecarFolder});
        for (size_t i = 0; i < given.size(); ++i) {
            if (own.encode({{textsToTokenize[i]}}, longerThanThoseTexts, job)[0].ids != given[i]) {
                throw workError(msg("llama.cpp and the model's own tokenizer split %1 differently.")
                                    .with(Json(textsToTokenize[i]).dump()),
                                msg("Export as ONNX."));
            }
        }
    }

private:
    static const OptionalRuntime& runtime() { return OptionalRuntime::llamaCpp(); }
};

} // namespace

const Backend* ggufBackend()
{
    static const GgufBackend instance;
    return &instance;
}

} // namespace bitpress
