#include "engine/data/categories.h"

#include "engine/core/text.h"

namespace bitpress {

InputSpec withLikelyTask(const InputSpec& inputSpec, std::initializer_list<const Task*> candidates)
{
    for (const Task* task : candidates) {
        if (inputSpec.card.task == nullptr && fitsTask(task, inputSpec.signature, inputSpec.card)) {
            return inputSpec.withTask(task);
        }
    }
    return inputSpec;
}

CategoryLookup::CategoryLookup(std::map<int64_t, std::string> names, const InputSpec& inputSpec)
    : m_names(std::move(names)), m_classCount(inputSpec.task.categoryCount),
      m_hasBackground(inputSpec.task.annotation() == AnnotationKind::Mask),
      m_classNames(inputSpec.card.classNames)
{
    if (!m_classNames.empty() && m_classNames[0] == "LABEL_0") { // made up by transformers
        m_classNames.clear();
    }
    if (m_classCount == 0 && inputSpec.task.boxes == BoxLayout::YoloEndToEnd) {
        m_classCount = std::ssize(m_names); // its outputs do not show it, but YOLO leaves no gaps
    }
    InputSpec classifier = inputSpec;
    classifier.task.classCount =
        m_classCount > 0 ? m_classCount : std::numeric_limits<int32_t>::max();
    for (const auto& [label, target] : inputSpec.settings.labels) {
        const bool isLeftOut = toLower(target) == DataSettings::noColumn;
        (isLeftOut ? m_leftOut : m_corrected).insert(toLower(label));
        if (isLeftOut) {
            classifier.settings.labels.erase(label);
        }
    }
    m_lookup.emplace(classifier);
}

std::optional<int64_t> CategoryLookup::numberedClass(int64_t id) const
{
    // A model with as many classes as there are categories numbers them in order, without gaps.
    const int64_t first = m_hasBackground && !m_names.contains(0) ? 1 : 0;
    if (m_names.contains(id) && m_classCount == std::ssize(m_names) + first) {
        return first + std::distance(m_names.begin(), m_names.find(id));
    }
    return id >= 0 && (id < m_classCount || m_classCount == 0) ? std::optional(id) : std::nullopt;
}

std::optional<int64_t> CategoryLookup::classOf(int64_t id, const Message& where,
                                               SourceLayout& layout) const
{
    const bool isNamed = m_names.contains(id) && !m_names.at(id).empty();
    const std::string name = isNamed ? m_names.at(id) : std::to_string(id);
    if (m_leftOut.contains(toLower(name))) {
        layout.labels[name] = std::nullopt;
        return std::nullopt;
    }
    const bool goesByName =
        m_corrected.contains(toLower(name)) || (isNamed && !m_classNames.empty());
    const std::optional<int64_t> found = goesByName ? m_lookup->find(name) : numberedClass(id);
    layout.labels[name] = found;
    if (found || m_leftOut.contains("*")) {
        return found;
    }
    const Message remedy = msg("Say which class it means, or \"none\" to leave it out; \"*=none\" "
                               "leaves out all that the model lacks%s.")
                               .pointingTo("label");
    const Message near = suggestion(name, m_classNames, {});
    throw inputError(msg("%1: the model has no class for the category \"%2\".").with(where, name),
                     near.empty() ? remedy : msg("%1 %2").with(near, remedy));
}

} // namespace bitpress
