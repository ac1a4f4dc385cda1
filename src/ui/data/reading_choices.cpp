#include "ui/data/reading_choices.h"

#include "engine/core/text.h"
#include "engine/data/image_dataset.h"
#include "ui/dialogs/factory_chooser.h"
#include "ui/text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

#include <algorithm>

namespace bitpress::ui {
namespace {

bool isTextFile(const fs::path& source)
{
    const std::string ending = extensionOf(source);
    return !source.empty() && !fs::is_directory(source) && !ending.starts_with(".np") &&
           ending != ".safetensors" && ending != ".parquet" && ending != ".xlsx";
}

} // namespace

ReadingChoices::ReadingChoices(DataSettings& settings, const InputSpec& inputSpec,
                               QFormLayout* form)
    : QObject(form), m_settings(settings), m_takesImages(takesOneImage(inputSpec.signature)),
      m_takesRows(!m_takesImages && !inputSpec.takesText() && !inputSpec.takesSound()),
      m_form(form), m_encoding(new QComboBox), m_numbering(new QComboBox), m_columns(new QLineEdit),
      m_imageBits(new QComboBox), m_photos(new QWidget)
{
    addTask(inputSpec);
    addMetric();
    addPhotoFolder();
    addEncoding();
    addColumns();
    addImageBits();
    addNumbering();
    for (QComboBox* choice : {m_encoding, m_numbering, m_imageBits}) {
        choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    showLayout({}, {});
}

void ReadingChoices::addTask(const InputSpec& inputSpec)
{
    auto* choice = new QComboBox;
    choice->setObjectName("task");
    choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    choice->setToolTip(tr("What the outputs mean, which decides how the model is scored"));
    choice->addItem(tr("The model's own"));
    std::vector<const Task*> listed{nullptr};
    for (const auto& [name, task] : tasks()) {
        if (fitsTask(task, inputSpec.signature, inputSpec.card)) {
            choice->addItem(translated(task->info().title));
            listed.push_back(task);
        }
    }
    choice->setCurrentIndex(
        static_cast<int>(std::ranges::find(listed, m_settings.task) - listed.begin()));
    connect(choice, &QComboBox::currentIndexChanged, this, [this, listed](int index) {
        m_settings.task = listed.at(index);
        emit edited();
    });
    m_form->addRow(tr("Task"), choice);
}

QLayout* ReadingChoices::createPathField(QLineEdit* field, std::string& setting,
                                         const std::function<QString()>& browse)
{
    field->setText(toQString(setting));
    connect(field, &QLineEdit::textChanged, this, [this, &setting](const QString& text) {
        const fs::path typed = typedPath(text);
        setting = typed.empty() ? "" : fs::absolute(typed).string();
        emit edited();
    });
    auto* button = new QToolButton;
    button->setText(QStringLiteral("…"));
    explain(button, tr("Browse"), tr("Browse"));
    connect(button, &QToolButton::clicked, field, [field, browse] {
        if (const QString chosen = browse(); !chosen.isEmpty()) {
            field->setText(chosen);
        }
    });
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(field);
    row->addWidget(button);
    return row;
}

void ReadingChoices::addMetric()
{
    auto* field = new QLineEdit;
    field->setObjectName("metric");
    field->setPlaceholderText(tr("None, or file.py:function"));
    explain(field, tr("Your metric"),
            tr("A Python function that scores the outputs. It is run with your rights."));
    m_form->addRow(tr("Your metric"), createPathField(field, m_settings.metric, [field] {
                       return chooseMetric(field->window());
                   }));
}

void ReadingChoices::addPhotoFolder()
{
    auto* field = new QLineEdit;
    field->setObjectName("images");
    field->setPlaceholderText(tr("Beside the COCO file"));
    explain(field, tr("Photos"), tr("The folder that holds the photos of the COCO file"));
    m_photos->setLayout(createPathField(field, m_settings.images, [field] {
        return QFileDialog::getExistingDirectory(field->window(), tr("Photos"));
    }));
    m_form->addRow(tr("Photos"), m_photos);
}

void ReadingChoices::addEncoding()
{
    m_encoding->setObjectName("encoding");
    m_encoding->setEditable(true);
    for (const char* name : {"UTF-8", "windows-1252", "windows-1250", "windows-1251", "GBK",
                             "Shift_JIS", "UTF-16LE"}) {
        m_encoding->addItem(QString::fromLatin1(name));
    }
    if (!m_settings.encoding.empty()) {
        m_encoding->setCurrentText(toQString(m_settings.encoding));
    }
    m_encoding->setToolTip(tr("Change it if the file was not saved as UTF-8"));
    connect(m_encoding, &QComboBox::currentTextChanged, this, [this](const QString& name) {
        m_settings.encoding = name == m_encoding->itemText(0) ? "" : name.trimmed().toStdString();
        emit edited();
    });
    m_form->addRow(tr("Encoding"), m_encoding);
}

void ReadingChoices::addNumbering()
{
    m_numbering->setObjectName("numbering");
    // In the order of Numbering.
    m_numbering->addItems({tr("Count from 0"), tr("Count from 1"),
                           tr("Sorted as text (ImageFolder)"), tr("Are the classes' names")});
    m_numbering->setPlaceholderText(tr("Choose…"));
    m_numbering->setCurrentIndex(m_settings.numbering ? static_cast<int>(*m_settings.numbering)
                                                      : -1);
    m_numbering->setToolTip(tr("Set it as in training"));
    connect(m_numbering, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_settings.numbering = static_cast<Numbering>(index);
        emit edited();
    });
    m_form->addRow(tr("The labels"), m_numbering);
}

void ReadingChoices::addColumns()
{
    m_columns->setObjectName("valueColumns");
    m_columns->setText(toQString(join(m_settings.columns)));
    m_columns->setPlaceholderText(tr("All, in the table's order"));
    m_columns->setToolTip(tr("The titles of the model's inputs in its order, with commas between"));
    connect(m_columns, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_settings.columns = split(text.toStdString(), ',');
        std::ranges::transform(m_settings.columns, m_settings.columns.begin(), trimmed);
        std::erase(m_settings.columns, "");
        emit edited();
    });
    m_form->addRow(tr("Value columns"), m_columns);
}

void ReadingChoices::addImageBits()
{
    m_imageBits->setObjectName("imageBits");
    m_imageBits->addItem(tr("Ask if they are dark"), 0);
    for (int bits = 16; bits >= 8; --bits) {
        m_imageBits->addItem(tr("White takes %1 bits").arg(bits), bits);
    }
    m_imageBits->setCurrentIndex(
        m_imageBits->findData(static_cast<int>(m_settings.imageBits.value_or(0))));
    m_imageBits->setToolTip(tr("Set it as the camera has it"));
    connect(m_imageBits, &QComboBox::currentIndexChanged, this, [this] {
        const int bits = m_imageBits->currentData().toInt();
        m_settings.imageBits = bits > 0 ? std::optional(bits) : std::nullopt;
        emit edited();
    });
    m_form->addRow(tr("16-bit images"), m_imageBits);
}

void ReadingChoices::showLayout(const SourceLayout& layout, const std::vector<fs::path>& sources)
{
    m_form->setRowVisible(m_encoding, std::ranges::any_of(sources, isTextFile));
    m_form->setRowVisible(m_columns, m_takesRows && !layout.columns.empty());
    m_form->setRowVisible(m_photos,
                          m_takesImages && std::ranges::count(sources, ".json", extensionOf) > 0);
    m_form->setRowVisible(m_imageBits, m_takesImages);
    m_form->setRowVisible(m_numbering, !layout.numberings.empty() || m_settings.numbering);
}

} // namespace bitpress::ui
