#include "ui/compare/compare_form.h"

#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/device_box.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QThread>

namespace bitpress::ui {

CompareForm::CompareForm(QWidget* parent)
    : QWidget(parent), m_sources(new QListWidget), m_samples(new QLineEdit),
      m_batchSize(new QSpinBox), m_threads(new QSpinBox), m_device(new DeviceBox),
      m_caution(noticeLabel(
          tr("The bundles were calibrated on some of these samples, which flatters them."),
          theme::orange))
{
    m_sources->setObjectName("comparedSources");
    explain(m_sources, tr("Models"),
            tr("The first is the reference. Drop checkpoints, ONNX files or bundles here."));
    m_sources->setTextElideMode(Qt::ElideLeft);
    m_sources->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_sources->setFixedHeight((5 * fontMetrics().lineSpacing()) + 10);
    m_samples->setObjectName("comparedSamples");
    m_samples->setAcceptDrops(false);
    m_samples->setPlaceholderText(tr("A folder of images, a table or a file of arrays"));
    explain(m_samples, tr("Samples"),
            tr("Every model is run on all of them. With labels, you get the accuracy too."));
    m_batchSize->setObjectName("timedBatchSize");
    m_batchSize->setRange(1, 4096);
    explain(m_batchSize, tr("Batch"),
            tr("Time 1 for a robot or one request at a time, and more for bulk work"));
    m_threads->setObjectName("timedThreads");
    m_threads->setRange(0, QThread::idealThreadCount());
    m_threads->setSpecialValueText(tr("All"));
    explain(m_threads, tr("Threads"),
            tr("Choose as many as the model will have where it is deployed"));

    auto* timing = new QHBoxLayout;
    timing->addWidget(m_batchSize);
    timing->addSpacing(12);
    timing->addWidget(new QLabel(tr("Threads")));
    timing->addWidget(m_threads);
    timing->addStretch();
    auto* settings = new QFormLayout;
    settings->addRow(tr("Samples"), createSampleRow());
    settings->addRow(tr("Batch"), timing);
    settings->addRow(tr("Time on"), m_device);
    settings->addRow(m_caution);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_sources, 1, Qt::AlignTop);
    layout->addLayout(createListButtons());
    layout->addSpacing(12);
    layout->addLayout(settings, 1);

    connect(m_samples, &QLineEdit::textChanged, this, &CompareForm::refresh);
    connect(m_sources, &QListWidget::currentRowChanged, this, &CompareForm::refresh);
    connect(m_sources->model(), &QAbstractItemModel::rowsInserted, this,
            &CompareForm::sourcesChanged);
    refresh();
}

QLayout* CompareForm::createListButtons()
{
    auto* add = new QPushButton(tr("&Add"));
    auto* kinds = new QMenu(add);
    kinds->addAction(tr("A Checkpoint, ONNX, GGUF or OpenVINO &File…"), this, [this] {
        for (const QString& file : QFileDialog::getOpenFileNames(this, tr("Add models"))) {
            addSource(file);
        }
    });
    kinds->addAction(tr("A &Bundle or Model Folder…"), this, [this] {
        addSource(QFileDialog::getExistingDirectory(this, tr("Add models")));
    });
    kinds->addAction(tr("From the &Hub…"), this, [this] {
        const QString name = QInputDialog::getText(
            this, tr("Add models"), tr("The model's name, such as timm/resnet18.a1_in1k"));
        addSource(name.trimmed().isEmpty() ? QString() : hubSource(name));
    });
    add->setMenu(kinds);
    auto* remove = new QPushButton(tr("Re&move"));
    auto* promote = new QPushButton(tr("Make &Reference"));
    promote->setObjectName("makeReference");
    promote->setToolTip(tr("Measure the others against the selected model"));
    connect(remove, &QPushButton::clicked, this, [this] {
        delete m_sources->currentItem();
        refresh();
    });
    connect(promote, &QPushButton::clicked, this, [this] {
        m_sources->insertItem(0, m_sources->takeItem(m_sources->currentRow()));
        m_sources->setCurrentRow(0);
    });
    connect(this, &CompareForm::changed, this, [=, this] {
        remove->setEnabled(m_sources->currentRow() >= 0);
        promote->setEnabled(m_sources->currentRow() > 0);
    });
    auto* column = new QVBoxLayout;
    for (QPushButton* button : {add, remove, promote}) {
        column->addWidget(button);
    }
    column->addStretch();
    return column;
}

QLayout* CompareForm::createSampleRow()
{
    auto* row = new QHBoxLayout;
    row->addWidget(m_samples);
    for (const bool isFolder : {false, true}) {
        auto* button = new QPushButton(isFolder ? tr("Folder…") : tr("File…"));
        connect(button, &QPushButton::clicked, this, [=, this] {
            const QString path = isFolder ? QFileDialog::getExistingDirectory(this, tr("Samples"))
                                          : QFileDialog::getOpenFileName(this, tr("Samples"));
            m_samples->setText(path.isEmpty() ? m_samples->text() : path);
        });
        row->addWidget(button);
    }
    return row;
}

void CompareForm::fillIn(const ComparisonRequest& request, const fs::path& calibration)
{
    m_given = request;
    m_calibration = calibration;
    m_sources->clear();
    for (const std::string& source : request.sources) {
        addSource(toQString(source));
    }
    m_samples->setText(toQString(request.evaluation.samples));
    refresh();
}

void CompareForm::addSource(const QString& source)
{
    if (!source.isEmpty() && m_sources->findItems(source, Qt::MatchExactly).isEmpty()) {
        (new QListWidgetItem(source, m_sources))->setToolTip(plainToolTip(source));
        refresh();
    }
}

void CompareForm::refresh()
{
    for (int row = 0; row < m_sources->count(); ++row) {
        QFont weighted = font();
        weighted.setBold(row == 0);
        m_sources->item(row)->setFont(weighted);
    }
    // A policy's .zarr store has its own validation split, so it needs no warning.
    m_caution->setVisible(!m_calibration.empty() && typedPath(m_samples->text()) == m_calibration &&
                          extensionOf(m_calibration) != ".zarr");
    emit changed();
}

bool CompareForm::isComplete() const
{
    return m_sources->count() > 0 && !m_samples->text().trimmed().isEmpty();
}

ComparisonRequest CompareForm::request() const
{
    ComparisonRequest request{.timedBatchSize = m_batchSize->value(),
                              .threads = m_threads->value()};
    for (int row = 0; row < m_sources->count(); ++row) {
        request.sources.push_back(toPath(m_sources->item(row)->text()).string());
    }
    if (!m_given.sources.empty() &&
        std::ranges::count(request.sources, m_given.sources.front()) > 0) {
        request.evaluation = m_given.evaluation;
        request.evaluation.opening.trustCode = false; // consent covered only one model
    }
    request.evaluation.device = m_device->device();
    request.evaluation.samples = typedPath(m_samples->text());
    return request;
}

} // namespace bitpress::ui
