#include "ui/compare/sample_browser.h"

#include "engine/core/text.h"
#include "engine/reports/comparison_charts.h"
#include "engine/reports/comparison_grids.h"
#include "engine/reports/sample_pictures.h"
#include "ui/data/sample_gallery.h"
#include "ui/plots/chart_plot.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/grid_view.h"
#include "ui/views/svg_panels.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSplitter>
#include <QTextBrowser>

namespace bitpress::ui {
namespace {

// In pixels.
constexpr int thumbnailSide = 44;
constexpr int pictureSide = 224;
constexpr SvgSize waveformSize{760, 150};
constexpr int tallestTranscripts = 130;
constexpr qsizetype mostLetters = 1200;

QString textOf(const SampleView& view)
{
    const QString text = toQString(view.text.empty() ? join(view.tokens, " ") : view.text);
    return text.size() > mostLetters ? text.first(mostLetters) + u'…' : text;
}

} // namespace

SampleBrowser::SampleBrowser(CompareSession& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_list(new QListWidget), m_sentence(new QLineEdit),
      m_photo(new QPushButton(tr("Try a &photo, or drop one here…"))), m_picture(new QLabel),
      m_content(plainLabel()), m_caption(hintLabel()), m_answers(new GridView(tr("Answers"))),
      m_legend(hintLabel()), m_marked(new QTextBrowser), m_panels(new SvgPanels),
      m_dimension(new QComboBox), m_curves(new ChartPlot)
{
    m_list->setObjectName("worstSamples");
    m_list->setAccessibleName(tr("The worst disagreement comes first."));
    m_list->setIconSize({thumbnailSide, thumbnailSide});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setAlternatingRowColors(true);
    m_list->setSpacing(2);
    m_sentence->setObjectName("trySentence");
    m_sentence->setPlaceholderText(tr("Type a sentence and press Enter"));
    explain(m_sentence, m_sentence->placeholderText(), tr("Every model answers it"));
    m_photo->setToolTip(tr("Every model answers it"));

    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_sentence);
    column->addWidget(m_photo);
    column->addWidget(m_list);
    column->addWidget(hintLabel(m_list->accessibleName()));
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(createDetail());
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({2600, 7400});
    (new QVBoxLayout(this))->addWidget(splitter);

    connect(m_list, &QListWidget::currentRowChanged, this, &SampleBrowser::showSample);
    connect(m_sentence, &QLineEdit::returnPressed, this, [this] {
        if (!m_sentence->text().trimmed().isEmpty()) {
            m_session.tryText(m_sentence->text().toStdString());
        }
    });
    connect(m_photo, &QPushButton::clicked, this, [this] {
        if (const QString file = QFileDialog::getOpenFileName(this, tr("Try a sample"));
            !file.isEmpty()) {
            m_session.tryFile(toPath(file));
        }
    });
    connect(&session, &CompareSession::comparisonChanged, this, &SampleBrowser::showComparison);
    connect(&session, &CompareSession::tried, this, [this](const ComparedSample& sample) {
        insertSample(0, sample);
        m_list->setCurrentRow(0);
    });
}

QWidget* SampleBrowser::createDetail()
{
    m_answers->setObjectName("answers");
    m_content->setObjectName("sampleContent");
    theme::makeHeading(m_content, 1.1);
    m_content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_legend->setTextFormat(Qt::RichText);
    m_marked->setObjectName("markedAnswers");
    m_marked->setAccessibleName(tr("Answers"));
    m_marked->setFrameShape(QFrame::NoFrame);
    m_panels->setObjectName("samplePanels");
    m_panels->setMinimumHeight(pictureSide / 2);
    m_dimension->setObjectName("actionDimension");
    explain(m_dimension, tr("Dimension"), tr("Which part of the action to plot"));
    connect(m_dimension, &QComboBox::activated, this, [this] { showSample(m_list->currentRow()); });

    auto* detail = new QWidget;
    auto* layout = new QGridLayout(detail);
    layout->setContentsMargins(8, 0, 0, 0);
    auto* facts = new QVBoxLayout;
    facts->addWidget(m_content);
    facts->addWidget(m_caption);
    facts->addWidget(m_answers);
    facts->addWidget(m_legend);
    facts->addStretch();
    layout->addWidget(m_picture, 0, 0, Qt::AlignTop);
    layout->addLayout(facts, 0, 1);
    layout->addWidget(m_dimension, 1, 0, 1, 2, Qt::AlignLeft);
    auto* viewers = new QVBoxLayout;
    for (QWidget* viewer : std::initializer_list<QWidget*>{m_marked, m_panels, m_curves}) {
        viewers->addWidget(viewer, 1);
    }
    viewers->addStretch();
    layout->addLayout(viewers, 2, 0, 1, 2);
    layout->setRowStretch(2, 1);
    layout->setColumnStretch(1, 1);
    return detail;
}

void SampleBrowser::insertSample(int row, const ComparedSample& sample)
{
    m_samples.insert(m_samples.begin() + row, sample);
    const SampleView& view = sample.view;
    const QString text = textOf(view).simplified();
    const auto differing = std::ranges::count(sample.answers, true, &Answer::differs);
    const double sqnr = std::ranges::min(sample.answers, {}, &Answer::sqnr).sqnr;
    const Message verdict =
        differing > 0 ? msg("%1 models answer otherwise", "%1 model answers otherwise", differing)
                            .with(differing)
        : sqnr < highestDecibels ? msg("SQNR down to %1 dB").with(formatFixed(sqnr, 1))
                                 : msg("identical");
    auto* item =
        new QListWidgetItem((text.isEmpty() ? toQString(fs::path(view.name).filename()) : text) +
                            u'\n' + translated(verdict));
    item->setToolTip(plainToolTip(toQString(view.name)));
    if (view.image) {
        item->setIcon(pictureOf(*view.image, 2 * thumbnailSide));
    }
    m_list->insertItem(row, item);
}

void SampleBrowser::showComparison()
{
    const Comparison& comparison = *m_session.comparison();
    m_sentence->setVisible(comparison.takesText);
    m_photo->setVisible(comparison.takesPhotos || comparison.takesClips);
    m_photo->setText(comparison.takesClips ? tr("Try a cli&p, or drop one here…")
                                           : tr("Try a &photo, or drop one here…"));
    m_list->setCurrentRow(-1);
    m_list->clear();
    m_samples.clear();
    m_dimension->clear();
    for (const ComparedSample& sample : comparison.worstSamples) {
        insertSample(m_list->count(), sample);
    }
    for (const Chart& chart : actionCurves(m_samples.at(0), comparison)) {
        m_dimension->addItem(translated(chart.title));
    }
    m_dimension->setVisible(m_dimension->count() > 0);
    m_curves->setVisible(m_dimension->count() > 0 || !comparison.predictions.empty());
    m_list->setCurrentRow(0);
}

void SampleBrowser::showSample(int row)
{
    if (row < 0) {
        return;
    }
    const ComparedSample& sample = m_samples[row];
    const SampleView& view = sample.view;
    const Grid answers = answersTo(sample, *m_session.comparison());
    const bool hasCurves = m_dimension->count() > 0;
    m_picture->setVisible(!showViewer(sample) && view.image);
    if (view.image) {
        const qreal ratio = devicePixelRatio();
        QPixmap picture =
            pictureOf(*view.image, static_cast<int>(ratio * pictureSide / (hasCurves ? 2 : 1)));
        picture.setDevicePixelRatio(ratio);
        m_picture->setPixmap(picture);
    }
    m_content->setText(textOf(view).isEmpty() ? toQString(fs::path(view.name).filename())
                                              : textOf(view));
    m_content->setToolTip(plainToolTip(toQString(view.values)));
    m_caption->setText(translated(answers.caption));
    m_caption->setVisible(!answers.caption.empty());
    m_answers->showGrid(answers);
    m_answers->fitHeightTo(std::min(static_cast<int>(answers.rows.size()), 8));
}

bool SampleBrowser::showViewer(const ComparedSample& sample)
{
    const Comparison& comparison = *m_session.comparison();
    const std::vector<Svg> photos = annotatedPhotos(sample, comparison, windowLanguage());
    const bool isClip = !sample.view.waveform.empty();
    m_panels->showPanels(
        isClip ? std::vector{drawWaveform(sample.view, waveformSize, windowLanguage())} : photos);
    const QString marked = toQString(markedAnswers(sample, comparison, windowLanguage()));
    m_legend->setText(photos.empty() ? QString() : marked);
    m_legend->setVisible(!photos.empty());
    m_marked->setHtml(marked);
    m_marked->setVisible(photos.empty() && !marked.isEmpty());
    m_marked->setMaximumHeight(isClip ? tallestTranscripts : QWIDGETSIZE_MAX);
    if (m_dimension->count() > 0) {
        m_curves->showChart(actionCurves(sample, comparison).at(m_dimension->currentIndex()));
    } else if (const std::optional<Chart> scatter = predictedAgainstTrue(comparison, &sample)) {
        m_curves->showChart(*scatter);
    }
    return !photos.empty();
}

} // namespace bitpress::ui
