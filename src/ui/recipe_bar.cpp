#include "ui/recipe_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>

namespace bitpress::ui {

RecipeBar::RecipeBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_preset(new QComboBox), m_format(new QComboBox)
{
    m_preset->addItem(tr("Static int8, for any processor"), true);
    m_preset->addItem(tr("Static int8, full range (needs VNNI)"), false);
    m_preset->setToolTip(tr("The full range is a little more accurate, but gives wrong results on "
                            "x86 processors without VNNI"));
    m_format->setObjectName("format");
    m_format->addItem(tr("ONNX Runtime (.onnx)"), static_cast<int>(ArtifactFormat::Onnx));
    m_format->addItem(tr("PyTorch, compiled (.pt2)"), static_cast<int>(ArtifactFormat::Pt2));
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

    connect(m_preset, &QComboBox::activated, this, [this] {
        Recipe recipe = m_workspace.recipe();
        recipe.reduceRange = m_preset->currentData().toBool();
        m_workspace.setRecipe(recipe);
    });
    connect(m_format, &QComboBox::activated, this, [this] {
        m_workspace.setFormat(static_cast<ArtifactFormat>(m_format->currentData().toInt()));
    });
    connect(&workspace, &Workspace::planChanged, this, &RecipeBar::refresh);
    refresh();
}

void RecipeBar::refresh()
{
    setEnabled(m_workspace.subject() != nullptr);
    m_preset->setCurrentIndex(m_preset->findData(m_workspace.recipe().reduceRange));
    m_format->setCurrentIndex(m_format->findData(static_cast<int>(m_workspace.format())));
}

} // namespace bitpress::ui
