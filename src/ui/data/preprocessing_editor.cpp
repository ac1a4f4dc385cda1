#include "ui/data/preprocessing_editor.h"

#include "engine/formats/table.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

#include <algorithm>

namespace bitpress::ui {
namespace {

QSpinBox* sideBox(const QString& purpose)
{
    auto* box = new QSpinBox;
    box->setRange(1, 16384);
    box->setToolTip(purpose);
    box->setAccessibleName(purpose);
    return box;
}

QLayout* inRow(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets) {
        row->addWidget(widget);
    }
    return row;
}

QString listed(const std::vector<double>& numbers)
{
    QStringList texts;
    for (const double number : numbers) {
        texts.append(QString::number(number, 'g', QLocale::FloatingPointShortest));
    }
    return texts.join(u", ");
}

/// Parses one or three numbers greater than `above`, or else marks the field as invalid.
std::optional<std::vector<double>> numbersIn(QLineEdit& field, double above)
{
    static const QRegularExpression withPoints(QStringLiteral(R"([\s,;\[\]()]+)"));
    static const QRegularExpression withCommas(QStringLiteral(R"(,\s|[\s;\[\]()]+)"));
    const bool hasPoint = field.text().contains(u'.');
    std::vector<double> numbers;
    for (const QString& part :
         field.text().split(hasPoint ? withPoints : withCommas, Qt::SkipEmptyParts)) {
        numbers.push_back(parseNumber(part.toStdString(), hasPoint ? '.' : ',').value_or(above));
    }
    const bool valid =
        (numbers.size() == 1 || numbers.size() == 3) && std::ranges::min(numbers) > above;
    field.setStyleSheet(valid ? QString()
                              : QStringLiteral("color: %1").arg(theme::vermilion.name()));
    return valid ? std::optional(numbers) : std::nullopt;
}

} // namespace

PreprocessingEditor::PreprocessingEditor(DataSettings& settings, ImagePreprocessing own,
                                         bool isKnown, QWidget* parent)
    : QWidget(parent), m_settings(settings), m_own(std::move(own)), m_isKnown(isKnown),
      m_resizing(new QComboBox), m_height(sideBox(tr("Height, or the shorter side"))),
      m_width(sideBox(tr("Width"))), m_interpolation(new QComboBox),
      m_crops(new QCheckBox(tr("Centre"))), m_cropHeight(sideBox(tr("Height"))),
      m_cropWidth(sideBox(tr("Width"))), m_scale(new QComboBox), m_mean(new QLineEdit),
      m_deviation(new QLineEdit), m_bgr(new QCheckBox(tr("Blue first (BGR)")))
{
    // In the order of their enums.
    m_resizing->addItems(
        {tr("Shorter side"), tr("Height, width"), tr("Not at all"), tr("Letterbox")});
    m_interpolation->addItems({tr("Nearest"), tr("Bilinear"), tr("Bicubic"), tr("Lanczos")});
    m_scale->addItem(tr("0 to 1"), 1.0 / 255);
    m_scale->addItem(tr("0 to 255"), 1.0);
    m_mean->setObjectName("mean");
    m_deviation->setObjectName("deviation");
    for (QLineEdit* field : {m_mean, m_deviation}) {
        field->setToolTip(tr("One number, or one for each channel"));
        connect(field, &QLineEdit::textEdited, this, &PreprocessingEditor::readSteps);
    }
    auto* reset = new QPushButton(tr("Reset"));
    reset->setObjectName("resetPreprocessing");
    reset->setAutoDefault(false);

    auto* form = new QFormLayout(this);
    explain(m_resizing, tr("Resize"), tr("Set it as in training"));
    for (QWidget* option : std::initializer_list<QWidget*>{m_interpolation, m_crops, m_scale}) {
        option->setToolTip(m_resizing->toolTip());
    }
    m_bgr->setToolTip(tr("For a model that was trained on images read with OpenCV"));
    form->addRow(tr("Resize"), inRow({m_resizing, m_height, m_width}));
    form->addRow(tr("Filter"), m_interpolation);
    form->addRow(tr("Crop"), inRow({m_crops, m_cropHeight, m_cropWidth}));
    form->addRow(tr("Pixels"), m_scale);
    form->addRow(tr("Mean"), m_mean);
    form->addRow(tr("Deviation"), m_deviation);
    form->addRow(QString(), inRow({m_bgr, reset}));

    for (QComboBox* choice : {m_resizing, m_interpolation, m_scale}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &PreprocessingEditor::readSteps);
    }
    for (QSpinBox* side : {m_height, m_width, m_cropHeight, m_cropWidth}) {
        connect(side, &QSpinBox::valueChanged, this, &PreprocessingEditor::readSteps);
    }
    for (QCheckBox* tick : {m_crops, m_bgr}) {
        connect(tick, &QCheckBox::toggled, this, &PreprocessingEditor::readSteps);
    }
    connect(reset, &QPushButton::clicked, this, [this] {
        showSteps(m_own);
        readSteps();
    });
    showSteps(settings.preprocessing.value_or(m_own));
}

void PreprocessingEditor::showSteps(const ImagePreprocessing& steps)
{
    m_showing = true;
    const int64_t side = steps.shortSide.value_or(224);
    const ImageSize size = steps.resize.value_or(steps.letterbox.value_or(ImageSize{side, side}));
    const ImageSize crop = steps.crop.value_or(size);
    m_resizing->setCurrentIndex(static_cast<int>(
        steps.shortSide ? Resizing::ShortSide : (steps.resize ? Resizing::Fixed : Resizing::None)));
    if (steps.letterbox) {
        m_resizing->setCurrentIndex(static_cast<int>(Resizing::Letterbox));
    }
    m_shown = steps;
    m_height->setValue(static_cast<int>(size.height));
    m_width->setValue(static_cast<int>(size.width));
    m_interpolation->setCurrentIndex(static_cast<int>(steps.interpolation));
    m_crops->setChecked(steps.crop.has_value());
    m_cropHeight->setValue(static_cast<int>(crop.height));
    m_cropWidth->setValue(static_cast<int>(crop.width));
    if (m_scale->findData(steps.scale) < 0) {
        m_scale->addItem(tr("0 to %L1").arg(255 * steps.scale), steps.scale);
    }
    m_scale->setCurrentIndex(m_scale->findData(steps.scale));
    m_mean->setText(listed(steps.mean));
    m_deviation->setText(listed(steps.deviation));
    m_bgr->setChecked(steps.bgr);
    enableFields();
    m_showing = false;
}

void PreprocessingEditor::enableFields()
{
    const auto resizing = static_cast<Resizing>(m_resizing->currentIndex());
    m_height->setEnabled(resizing != Resizing::None);
    m_width->setEnabled(resizing == Resizing::Fixed || resizing == Resizing::Letterbox);
    m_crops->setEnabled(resizing != Resizing::Letterbox);
    m_interpolation->setEnabled(resizing != Resizing::None);
    m_cropHeight->setEnabled(m_crops->isChecked());
    m_cropWidth->setEnabled(m_crops->isChecked());
}

void PreprocessingEditor::readSteps()
{
    if (m_showing) {
        return;
    }
    enableFields();
    const auto resizing = static_cast<Resizing>(m_resizing->currentIndex());
    ImagePreprocessing steps = m_shown;
    steps.shortSide =
        resizing == Resizing::ShortSide ? std::optional<int64_t>(m_height->value()) : std::nullopt;
    steps.resize = resizing == Resizing::Fixed
                       ? std::optional(ImageSize{m_height->value(), m_width->value()})
                       : std::nullopt;
    steps.letterbox = resizing == Resizing::Letterbox
                          ? std::optional(ImageSize{m_height->value(), m_width->value()})
                          : std::nullopt;
    steps.longSide = steps.resize || steps.letterbox ? std::nullopt : steps.longSide;
    steps.interpolation =
        static_cast<ImagePreprocessing::Interpolation>(m_interpolation->currentIndex());
    steps.crop = m_crops->isChecked() && !steps.letterbox
                     ? std::optional(ImageSize{m_cropHeight->value(), m_cropWidth->value()})
                     : std::nullopt;
    steps.scale = m_scale->currentData().toDouble();
    steps.mean = numbersIn(*m_mean, -1e9).value_or(steps.mean);
    steps.deviation = numbersIn(*m_deviation, 0).value_or(steps.deviation);
    steps.bgr = m_bgr->isChecked();
    m_shown = steps;
    m_settings.preprocessing = m_isKnown && steps == m_own ? std::nullopt : std::optional(steps);
    emit edited();
}

} // namespace bitpress::ui
