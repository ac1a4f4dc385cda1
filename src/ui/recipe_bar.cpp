#include "ui/recipe_bar.h"

#include "engine/compress/presets.h"
#include "ui/text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>

namespace bitpress::ui {

RecipeBar::RecipeBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_preset(new QComboBox), m_format(new QComboBox)
{
    m_preset->setObjectName("preset");
    m_preset->setPlaceholderText(tr("Custom"));
    for (const Preset& preset : presets()) {
        m_preset->addItem(translated(preset.title));
        m_preset->setItemData(m_preset->count() - 1, translated(preset.purpose), Qt::ToolTipRole);
    }
    m_format->setObjectName("format");
    m_format->addItem(tr("ONNX Runtime (.onnx)"), static_cast<int>(ArtifactFormat::Onnx));
    m_format->addItem(tr("PyTorch, compiled (.pt2)"), static_cast<int>(ArtifactFormat::Pt2));
    m_format->addItem(tr("ExecuTorch, XNNPACK (.pte)"), static_cast<int>(ArtifactFormat::Pte));
    m_format->setToolTip(tr("Where the exported model will run"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    for (const auto& [text, choice] :
         {std::pair(tr("Preset"), m_preset), std::pair(tr("Deploy to"), m_format)}) {
        auto* label = new QLabel(text);
        label->setBuddy(choice);
        layout->addWidget(label);
        layout->addWidget(choice);
        layout->addSpacing(6);
    }
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);

    connect(m_preset, &QComboBox::activated, this,
            [this](int index) { m_workspace.applyPreset(presets().at(index).recipe); });
    connect(m_format, &QComboBox::activated, this, [this] {
        m_workspace.setFormat(static_cast<ArtifactFormat>(m_format->currentData().toInt()));
    });
    connect(&workspace, &Workspace::planChanged, this, &RecipeBar::refresh);
    refresh();
}

void RecipeBar::refresh()
{
    setEnabled(m_workspace.subject() != nullptr);
    const Recipe& recipe = m_workspace.recipe();
    const auto match = std::ranges::find_if(presets(), [&](const Preset& preset) {
        const Scheme scheme = preset.recipe.targets.front().scheme;
        return preset.recipe.reduceRange == recipe.reduceRange &&
               preset.recipe.repairs == recipe.repairs && preset.recipe.layout == recipe.layout &&
               std::ranges::all_of(recipe.targets, [scheme](const Target& target) {
                   return target.scheme == scheme;
               });
    });
    m_preset->setCurrentIndex(
        match == presets().end() ? -1 : static_cast<int>(match - presets().begin()));
    m_preset->setToolTip(m_preset->currentData(Qt::ToolTipRole).toString());
    m_format->setCurrentIndex(m_format->findData(static_cast<int>(m_workspace.format())));
}

} // namespace bitpress::ui
