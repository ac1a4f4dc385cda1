#include "ui/dialogs/data_dialog.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace bitpress::ui {

DataDialog::DataDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace),
      m_calibration(new QLineEdit(toQString(workspace.sampleChoice().calibration))),
      m_evaluation(new QLineEdit(toQString(workspace.sampleChoice().evaluation))),
      m_steps(new QSpinBox), m_batchSize(new QSpinBox), m_observer(new QComboBox),
      m_percentile(new QDoubleSpinBox)
{
    setWindowTitle(tr("Samples"));
    setMinimumWidth(640);
    const Recipe& recipe = workspace.recipe();
    m_calibration->setObjectName("calibration");
    m_evaluation->setObjectName("evaluation");
    m_evaluation->setPlaceholderText(tr("If empty, some calibration samples are kept apart"));
    m_steps->setRange(1, 1'000'000);
    m_steps->setValue(static_cast<int>(recipe.calibrationSteps));
    m_steps->setToolTip(tr("Raise it if the accuracy curve has not settled by its last point"));
    m_batchSize->setRange(1, 65'536);
    m_batchSize->setValue(static_cast<int>(recipe.batchSize));
    m_batchSize->setToolTip(tr("Lower it if memory is short"));
    // In the order of Observer::Method.
    m_observer->addItems({tr("Min-max: clips nothing"), tr("Percentile: clips a fixed share"),
                          tr("MSE: least squared error"),
                          tr("Cubic: as MSE, but spares strong activations")});
    m_percentile->setRange(50, 100);
    m_percentile->setDecimals(5);
    m_percentile->setSingleStep(0.001);
    m_percentile->setValue(recipe.observer.percentile);

    QLabel* help =
        plainLabel(tr("Give a folder of images, a CSV of image files and labels, or an "
                      ".npz file with an array for each input. A hundred typical samples "
                      "are enough to calibrate; labels are needed only for accuracy."));
    theme::subdue(help);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QFormLayout(this);
    layout->addRow(help);
    layout->addRow(tr("Calibration samples"), createPathRow(m_calibration));
    layout->addRow(tr("Evaluation samples"), createPathRow(m_evaluation));
    layout->addRow(tr("Batches, at most"), m_steps);
    layout->addRow(tr("Batch size"), m_batchSize);
    layout->addRow(tr("Observer"), m_observer);
    layout->addRow(tr("Percentile"), m_percentile);
    layout->addRow(buttons);

    const auto update = [this, buttons] {
        buttons->button(QDialogButtonBox::Ok)
            ->setEnabled(!m_calibration->text().trimmed().isEmpty());
        m_percentile->setEnabled(m_observer->currentIndex() ==
                                 static_cast<int>(Observer::Method::Percentile));
    };
    m_observer->setCurrentIndex(static_cast<int>(recipe.observer.method));
    update();
    connect(m_calibration, &QLineEdit::textChanged, this, update);
    connect(m_observer, &QComboBox::currentIndexChanged, this, update);
    connect(buttons, &QDialogButtonBox::accepted, this, &DataDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QLayout* DataDialog::createPathRow(QLineEdit* path)
{
    auto* file = new QPushButton(tr("File…"));
    auto* folder = new QPushButton(tr("Folder…"));
    const auto take = [path](const QString& chosen) {
        if (!chosen.isEmpty()) {
            path->setText(chosen);
        }
    };
    connect(file, &QPushButton::clicked, this, [this, take] {
        take(QFileDialog::getOpenFileName(this, tr("Samples"), m_calibration->text(),
                                          tr("Samples (*.csv *.tsv *.txt *.npz)")));
    });
    connect(folder, &QPushButton::clicked, this, [this, take] {
        take(
            QFileDialog::getExistingDirectory(this, tr("Folder of images"), m_calibration->text()));
    });
    auto* row = new QHBoxLayout;
    row->addWidget(path);
    for (QPushButton* button : {file, folder}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    return row;
}

void DataDialog::accept()
{
    Recipe recipe = m_workspace.recipe();
    recipe.calibrationSteps = m_steps->value();
    recipe.batchSize = m_batchSize->value();
    recipe.observer = {static_cast<Observer::Method>(m_observer->currentIndex()),
                       m_percentile->value()};
    m_workspace.setRecipe(recipe);
    m_workspace.setSamples({typedPath(m_calibration->text()), typedPath(m_evaluation->text())});
    QDialog::accept();
}

} // namespace bitpress::ui
