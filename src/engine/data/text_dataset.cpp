#include "engine/data/text_dataset.h"

#include "engine/core/error.h"
#include "engine/data/sources.h"

#include <algorithm>

namespace bitpress {

TextDataset::TextDataset(const fs::path& path, std::vector<TextSample> samples,
                         const InputSpec& inputSpec, Labels labels)
    : Dataset(std::move(labels)), m_path(fs::canonical(path)), m_stamp(FileStamp::of(path)),
      m_samples(std::move(samples)), m_signature(inputSpec.signature),
      m_padId(inputSpec.card.text.value_or(TextPreprocessing{}).padId)
{
}

int64_t TextDataset::lengthLimit(const InputSpec& inputSpec)
{
    const Signature& signature = inputSpec.signature;
    size_t known = 0;
    for (const char* name : {"input_ids", "attention_mask", "token_type_ids"}) {
        const std::optional<size_t> input = signature.inputNamed(name);
        known += input && signature.inputs[*input].axes.size() == 2 ? 1 : 0;
    }
    if (known < signature.inputs.size() || !inputSpec.takesText()) {
        throw inputError(msg("The model does not take text alone: its inputs are %1.")
                             .with(describeInputs(signature)),
                         msg("Give the samples as an .npz file with an array for each input."));
    }
    return std::min(inputSpec.card.text.value_or(TextPreprocessing{}).maxLength,
                    signature.inputs[0].axes[1].max);
}

std::vector<int64_t> TextDataset::padding() const
{
    std::vector<int64_t> values(m_signature.inputs.size());
    values.at(*m_signature.inputNamed("input_ids")) = m_padId;
    return values;
}

int64_t TextDataset::largest() const
{
    const auto lengthOf = [](const TextSample& sample) { return sample.tokens.ids.size(); };
    return std::ranges::max_element(m_samples, {}, lengthOf) - m_samples.begin();
}

std::vector<Tensor> TextDataset::load(int64_t index) const
{
    const Tokens& tokens = m_samples.at(index).tokens;
    const std::vector<int64_t> fill = padding();
    std::vector<Tensor> inputs;
    for (size_t i = 0; i < m_signature.inputs.size(); ++i) {
        const InputPort& port = m_signature.inputs[i];
        std::vector<int64_t> values(tokens.ids.size(), 1);
        if (i == m_signature.inputNamed("input_ids")) {
            values.assign(tokens.ids.begin(), tokens.ids.end());
        } else if (i == m_signature.inputNamed("token_type_ids")) {
            values.assign(tokens.types.begin(), tokens.types.end());
        }
        values.resize(std::max<size_t>(tokens.ids.size(), port.axes[1].min), fill[i]);
        inputs.push_back(Tensor::of(values, {1, std::ssize(values)}).as(port.dtype));
    }
    return inputs;
}

std::vector<int64_t> TextDataset::labelsOf(int64_t index) const
{
    const std::vector<int64_t>& tags = m_samples.at(index).tags;
    return tags.empty() ? Dataset::labelsOf(index) : tags;
}

Annotation TextDataset::annotationOf(int64_t index) const
{
    const TextSample& sample = m_samples.at(index);
    Annotation annotation = sample.annotation ? *sample.annotation : Dataset::annotationOf(index);
    annotation.spans = sample.tokens.spans;
    return annotation;
}

std::string TextDataset::nameOf(int64_t index) const
{
    return m_path.string() + ":" + std::to_string(m_samples.at(index).place);
}

} // namespace bitpress
