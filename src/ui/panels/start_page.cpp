#include "ui/panels/start_page.h"

#include "ui/project/recent_files.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

namespace bitpress::ui {

StartPage::StartPage(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_recentTitle(plainLabel(tr("Recent"))),
      m_recent(new QListWidget)
{
    QLabel* title = plainLabel(tr("Make a trained model smaller and faster"));
    theme::makeHeading(title, 1.7);
    QLabel* purpose = plainLabel(tr("Open a model, calibrate it on your samples while its accuracy "
                                    "is plotted, and export a verified bundle."));
    theme::subdue(purpose);
    theme::makeHeading(m_recentTitle);
    m_recent->setObjectName("recent");
    m_recent->setAccessibleName(m_recentTitle->text());
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setMaximumHeight(130);

    auto* file = new QPushButton(theme::icon("model"), tr("Open a checkpoint…"));
    auto* folder = new QPushButton(theme::icon("folder"), tr("Open a model folder…"));
    folder->setToolTip(tr("A timm or Hugging Face model, a training run, or a bundle"));
    auto* example = new QPushButton(theme::icon("play"), tr("Try the example"));
    example->setObjectName("example");
    example->setToolTip(tr("A small clothing classifier with its samples; needs no network"));
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {file, folder, example}) {
        button->setMinimumHeight(40);
        buttons->addWidget(button);
    }

    auto* column = new QWidget;
    column->setMaximumWidth(640);
    auto* layout = new QVBoxLayout(column);
    layout->setSpacing(10);
    layout->addStretch(2);
    layout->addWidget(title);
    layout->addWidget(purpose);
    layout->addSpacing(10);
    layout->addLayout(buttons);
    layout->addLayout(createHubRow());
    layout->addSpacing(10);
    layout->addWidget(m_recentTitle);
    layout->addWidget(m_recent);
    layout->addStretch(3);
    (new QHBoxLayout(this))->addWidget(column);

    connect(file, &QPushButton::clicked, this, &StartPage::fileRequested);
    connect(folder, &QPushButton::clicked, this, &StartPage::folderRequested);
    connect(example, &QPushButton::clicked, &workspace, &Workspace::openExample);
    const auto choose = [this](const QListWidgetItem* item) {
        emit recentChosen(item->data(Qt::UserRole).toString());
    };
    connect(m_recent, &QListWidget::itemClicked, this, choose);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
        m_recent
            ->addAction(tr("Open"), key, this,
                        [this, choose] {
                            if (const QListWidgetItem* item = m_recent->currentItem()) {
                                choose(item);
                            }
                        })
            ->setShortcutContext(Qt::WidgetShortcut);
    }
}

QLayout* StartPage::createHubRow()
{
    auto* name = new QLineEdit;
    name->setObjectName("hubName");
    name->setPlaceholderText(tr("A Hugging Face name: timm/resnet18.a1_in1k"));
    explain(name, tr("Hugging Face name"), tr("For a model that is not on this computer yet"));
    auto* fetch = new QPushButton(tr("Fetch"));
    fetch->setEnabled(false);
    connect(name, &QLineEdit::textChanged, fetch,
            [fetch](const QString& text) { fetch->setEnabled(!text.trimmed().isEmpty()); });
    connect(name, &QLineEdit::returnPressed, fetch, &QPushButton::click);
    connect(fetch, &QPushButton::clicked, this,
            [this, name] { m_workspace.openFromHub(name->text()); });
    auto* row = new QHBoxLayout;
    row->addWidget(name);
    row->addWidget(fetch);
    return row;
}

void StartPage::showEvent(QShowEvent*)
{
    m_recent->clear();
    for (const auto& [path, title] : recentFiles()) {
        auto* item =
            new QListWidgetItem(theme::icon(isProject(path) ? "bundle" : "model"), title, m_recent);
        item->setData(Qt::UserRole, path);
    }
    m_recentTitle->setVisible(m_recent->count() > 0);
    m_recent->setVisible(m_recent->count() > 0);
}

} // namespace bitpress::ui
