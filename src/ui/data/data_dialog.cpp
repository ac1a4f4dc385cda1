#include "ui/data/data_dialog.h"

#include "engine/data/image_dataset.h"
#include "ui/data/column_editor.h"
#include "ui/data/preprocessing_editor.h"
#include "ui/data/reading_choices.h"
#include "ui/data/sample_gallery.h"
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
#include <QTabWidget>

#include <cmath>

namespace bitpress::ui {
namespace {

constexpr std::chrono::milliseconds typingPause(300);
constexpr int64_t samplesToShow = 12;

} // namespace

DataDialog::DataDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_recipe(workspace.recipe()),
      m_calibration(new QLineEdit(toQString(workspace.sampleChoice().calibration))),
      m_evaluation(new QLineEdit(toQString(workspace.sampleChoice().evaluation))),

      m_gallery(new SampleGallery)
{
    setWindowTitle(tr("Samples"));
    resize(980, 620);
    m_calibration->setObjectName("calibration");
    m_evaluation->setObjectName("evaluation");
    m_evaluation->setPlaceholderText(tr("If empty, some calibration samples are kept apart"));
    const std::optional<ImagePreprocessing> steps = ownPreprocessing(*workspace.sourceModel());
    QLabel* help =
        plainLabel(tr("%1 A hundred typical samples are enough to calibrate; labels are "
                      "needed only for accuracy.")
                       .arg(translated(whatToGive(workspace.sourceModel()->inputSpec()))));
    theme::subdue(help);

    explain(m_calibration, tr("Calibration samples"),
            tr("Inputs like those that the model will meet"));
    explain(m_evaluation, tr("Evaluation samples"),
            tr("Other samples, with labels if you have them, to measure the accuracy on"));
    auto* sources = new QFormLayout;
    sources->addRow(help);
    sources->addRow(tr("Calibration samples"), createPathRow(m_calibration));
    sources->addRow(tr("Evaluation samples"), createPathRow(m_evaluation));
    auto* pages = new QTabWidget;
    pages->setFixedWidth(390);
    pages->setAccessibleName(tr("Settings"));
    pages->addTab(createReadingPage(), tr("Reading"));
    if (steps) {
        const bool isKnown = workspace.sourceModel()->checkpoint.card.preprocessing.has_value();
        const std::optional<ImagePreprocessing> chosen =
            workspace.sourceModel()->inputSpec(m_recipe.data).card.preprocessing;
        auto* editor = new PreprocessingEditor(m_recipe.data,
                                               isKnown ? *steps : chosen.value_or(*steps), isKnown);
        if (!chosen) {
            sources->addRow(createPreprocessingQuestion(editor, pages));
        }
        connect(editor, &PreprocessingEditor::edited, &m_previewDelay, qOverload<>(&QTimer::start));
        pages->addTab(editor, tr("Preprocessing"));
    }
    pages->addTab(createCalibrationPage(), tr("Calibration"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QGridLayout(this);
    layout->addLayout(sources, 0, 0, 1, 2);
    layout->addWidget(pages, 1, 0);
    layout->addWidget(m_gallery, 1, 1);
    layout->addWidget(buttons, 2, 0, 1, 2);
    layout->setRowStretch(1, 1);

    const auto enable = [this, buttons] {
        buttons->button(QDialogButtonBox::Ok)->setEnabled(!choice().calibration.empty());
    };
    connect(m_calibration, &QLineEdit::textChanged, this, enable);
    connect(buttons, &QDialogButtonBox::accepted, this, &DataDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_previewDelay.setSingleShot(true);
    m_previewDelay.setInterval(typingPause);
    connect(&m_previewDelay, &QTimer::timeout, this, &DataDialog::preview);
    connect(m_columns, &ColumnEditor::edited, &m_previewDelay, qOverload<>(&QTimer::start));
    connect(&m_previewing, &JobRunner::progressed, this, [this](const Progress& progress) {
        m_gallery->showStatus(translated(progress.text()));
    });
    enable();
    preview();
}

QWidget* DataDialog::createPreprocessingQuestion(PreprocessingEditor* editor, QTabWidget* pages)
{
    auto* question = new QWidget;
    auto* usual = new QPushButton(tr("As for ImageNet"));
    auto* own = new QPushButton(tr("Set the steps…"));
    auto* yolo = new QPushButton(tr("As for YOLO"));
    usual->setObjectName("imagenet");
    auto* row = new QHBoxLayout(question);
    row->setContentsMargins(0, 0, 0, 0);
    QLabel* words =
        plainLabel(tr("This model does not say how its photos were prepared in training."));
    theme::makeHeading(words);
    row->addWidget(words, 1);
    for (QPushButton* button : {usual, yolo, own}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    connect(usual, &QPushButton::clicked, editor, &PreprocessingEditor::readSteps);
    connect(yolo, &QPushButton::clicked, editor, [this, editor] {
        editor->showSteps(stepsOf(UsualPreprocessing::Yolo, m_workspace.sourceModel()->signature));
        editor->readSteps();
    });
    connect(own, &QPushButton::clicked, pages, [=] { pages->setCurrentWidget(editor); });
    connect(editor, &PreprocessingEditor::edited, question, &QWidget::hide);
    return question;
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
                                          tr("Samples (*.csv *.tsv *.parquet *.xlsx *.txt *.jsonl "
                                             "*.ndjson *.json *.conll *.bio *.iob *.iob2 "
                                             "*.npz *.npy *.safetensors)")));
    });
    connect(folder, &QPushButton::clicked, this, [this, take] {
        take(QFileDialog::getExistingDirectory(this, tr("Folder of samples"),
                                               m_calibration->text()));
    });
    connect(path, &QLineEdit::textChanged, &m_previewDelay, qOverload<>(&QTimer::start));
    auto* row = new QHBoxLayout;
    row->addWidget(path);
    for (QPushButton* button : {file, folder}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    return row;
}

QSpinBox* DataDialog::addNumber(QFormLayout* form, const QString& title, std::pair<int, int> range,
                                int64_t value, const std::function<void(int)>& assign)
{
    auto* box = new QSpinBox;
    box->setRange(range.first, range.second);
    box->setValue(static_cast<int>(std::min<int64_t>(value, range.second)));
    connect(box, &QSpinBox::valueChanged, this, [this, assign](int chosen) {
        assign(chosen);
        m_previewDelay.start();
    });
    form->addRow(title, box);
    return box;
}

QWidget* DataDialog::createReadingPage()
{
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    DataSettings& settings = m_recipe.data;
    QSpinBox* share = addNumber(
        form, tr("Keep apart, at least"), {1, 99}, std::lround(settings.evaluationShare * 100),
        [&settings](int percent) { settings.evaluationShare = percent / 100.0; });
    share->setObjectName("evaluationShare");
    share->setToolTip(tr("Raise it for narrower intervals, when there are no evaluation samples"));
    share->setSuffix(tr("% to evaluate on"));
    share->setEnabled(m_evaluation->text().trimmed().isEmpty());
    connect(m_evaluation, &QLineEdit::textChanged, share,
            [share](const QString& text) { share->setEnabled(text.trimmed().isEmpty()); });
    addNumber(form, tr("Shuffle with the seed"), {0, std::numeric_limits<int>::max()},
              m_recipe.seed, [this](int seed) { m_recipe.seed = seed; })
        ->setToolTip(tr("Change it to see how much the choice of samples matters"));
    const InputSpec inputSpec = m_workspace.sourceModel()->inputSpec();
    if (inputSpec.takesText()) {
        const TextPreprocessing text = inputSpec.card.text.value_or(TextPreprocessing{});
        addNumber(form, tr("Tokens in a text, at most"), {2, static_cast<int>(text.longest)},
                  settings.maxLength.value_or(text.maxLength),
                  [&settings](int length) { settings.maxLength = length; })
            ->setToolTip(tr("Set it as in production; longer texts are cut"));
    }
    m_choices = new ReadingChoices(settings, inputSpec, form);
    connect(m_choices, &ReadingChoices::edited, &m_previewDelay, qOverload<>(&QTimer::start));
    m_columns = new ColumnEditor(settings, inputSpec, form);
    return page;
}

QWidget* DataDialog::createCalibrationPage()
{
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    addNumber(form, tr("Batches, at most"), {1, 1'000'000}, m_recipe.calibrationSteps,
              [this](int steps) { m_recipe.calibrationSteps = steps; })
        ->setToolTip(tr("Raise it if the accuracy curve has not settled by its last point"));
    addNumber(form, tr("Batch size"), {1, 65'536}, m_recipe.batchSize, [this](int size) {
        m_recipe.batchSize = size;
    })->setToolTip(tr("Lower it if memory is short"));

    auto* observer = new QComboBox;
    // In the order of Observer::Method.
    observer->addItems({tr("Min-max: clips nothing"), tr("Percentile: clips a fixed share"),
                        tr("MSE: least squared error"), tr("Cubic: spares strong activations"),
                        tr("Output: least effect on the outputs")});
    observer->setCurrentIndex(static_cast<int>(m_recipe.observer.method));
    auto* percentile = new QDoubleSpinBox;
    percentile->setRange(50, 100);
    percentile->setDecimals(5);
    percentile->setSingleStep(0.001);
    percentile->setValue(m_recipe.observer.percentile);
    const auto read = [=, this] {
        m_recipe.observer = {static_cast<Observer::Method>(observer->currentIndex()),
                             percentile->value()};
        percentile->setEnabled(m_recipe.observer.method == Observer::Method::Percentile);
    };
    connect(observer, &QComboBox::currentIndexChanged, this, read);
    connect(percentile, &QDoubleSpinBox::valueChanged, this, read);
    read();
    observer->setToolTip(
        tr("Try another if the histograms show that too much or too little is clipped"));
    percentile->setToolTip(tr("Lower it to clip more of the rare, large values"));
    form->addRow(tr("Observer"), observer);
    form->addRow(tr("Percentile"), percentile);
    return page;
}

SampleChoice DataDialog::choice() const
{
    return {typedPath(m_calibration->text()), typedPath(m_evaluation->text()), true};
}

void DataDialog::preview()
{
    if (choice().calibration.empty()) {
        m_previewing.abandon();
        m_columns->showLayout({});
        m_choices->showLayout({}, {});
        m_gallery->showView({});
        m_gallery->showStatus(tr("Choose samples to see them as the model will."));
        return;
    }
    m_previewing.start(
        [this, sourceModel = m_workspace.sourceModel(), chosen = choice(),
         recipe = m_recipe](const JobRunner::Context& context) {
            const DataView view =
                viewSamples(*sourceModel, chosen, recipe, samplesToShow, context.job);
            context.post([this, view, chosen] {
                m_choices->showLayout(view.layout, {chosen.calibration, chosen.evaluation});
                m_columns->showLayout(view.layout);
                m_gallery->showView(view);
            });
        },
        [](const std::optional<Error>&) {}); // errors are reported in the `DataView`
}

void DataDialog::accept()
{
    m_previewing.abandon();
    m_workspace.setRecipe(m_recipe);
    m_workspace.setSamples(choice());
    QDialog::accept();
}

} // namespace bitpress::ui
