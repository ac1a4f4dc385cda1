#include "ui/data/sample_gallery.h"

#include "engine/core/text.h"
#include "engine/reports/sample_pictures.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/views/svg_panels.h"

#include <QLabel>
#include <QListWidget>
#include <QScrollArea>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

constexpr int thumbnailSide = 112;
constexpr size_t mostTokensToShow = 60;
constexpr int tallestNotices = 170;

std::string contentOf(const SampleView& sample)
{
    std::vector<std::string> tokens = sample.tokens;
    if (tokens.size() > mostTokensToShow) {
        tokens.resize(mostTokensToShow);
        tokens.emplace_back("…");
    }
    return tokens.empty() ? sample.values : join(tokens, "  ");
}

} // namespace

QPixmap pictureOf(const Tensor& image, int side)
{
    const auto width = static_cast<int>(image.shape()[1]);
    const QImage picture(image.values<uint8_t>().data(), width, static_cast<int>(image.shape()[0]),
                         qsizetype{3} * width, QImage::Format_RGB888);
    // Small images are not smoothed. The copy detaches the pixmap from the tensor's memory.
    const auto filter = width < thumbnailSide ? Qt::FastTransformation : Qt::SmoothTransformation;
    return QPixmap::fromImage(picture.scaled(side, side, Qt::KeepAspectRatio, filter).copy());
}

SampleGallery::SampleGallery(QWidget* parent)
    : QWidget(parent), m_status(plainLabel()), m_samples(new QListWidget),
      m_notices(new QScrollArea)
{
    m_status->setObjectName("sampleStatus");
    theme::makeHeading(m_status);
    m_samples->setObjectName("samples");
    m_samples->setAccessibleName(tr("Samples"));
    m_notices->setAccessibleName(tr("Notes"));
    m_samples->setSelectionMode(QAbstractItemView::NoSelection);
    m_samples->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_samples->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_samples->setIconSize({thumbnailSide, thumbnailSide});
    m_notices->setObjectName("sampleNotices");
    m_notices->setWidgetResizable(true);
    m_notices->setFrameShape(QFrame::NoFrame);
    m_notices->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_notices->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_status);
    layout->addWidget(m_samples, 1);
    layout->addWidget(m_notices);
}

void SampleGallery::showStatus(const QString& status)
{
    m_status->setText(status);
}

void SampleGallery::showView(const DataView& view)
{
    showStatus(view.error ? tr("These samples cannot be used yet")
                          : tr("%L1 to calibrate on, %L2 to evaluate on. The model sees:")
                                .arg(view.calibrationCount)
                                .arg(view.evaluationCount));
    showSamples(view.samples);
    showNotices(view);
}

void SampleGallery::showSamples(const std::vector<SampleView>& samples)
{
    const bool pictures =
        !samples.empty() && (samples.front().image || !samples.front().waveform.empty());
    m_samples->clear();
    m_samples->setViewMode(pictures ? QListView::IconMode : QListView::ListMode);
    m_samples->setMovement(QListView::Static);
    m_samples->setResizeMode(QListView::Adjust);
    m_samples->setGridSize(pictures ? QSize(thumbnailSide + 16, thumbnailSide + 30) : QSize());
    m_samples->setSpacing(pictures ? 0 : 3);
    m_samples->setWordWrap(!pictures);
    m_samples->setAlternatingRowColors(!pictures);
    for (const SampleView& sample : samples) {
        const QString label = toQString(sample.label);
        auto* item = new QListWidgetItem(m_samples);
        item->setToolTip(
            plainToolTip(toQString(sample.name) + u'\n' + label + toQString(sample.values)));
        if (pictures) {
            item->setIcon(sample.image
                              ? pictureOf(*sample.image, thumbnailSide * 2)
                              : pixmapOf(drawWaveform(sample, {thumbnailSide, thumbnailSide},
                                                      windowLanguage())));
            item->setText(label);
        } else {
            const QString content = toQString(contentOf(sample));
            item->setText(label.isEmpty() ? content : tr("%1\n→ %2").arg(content, label));
        }
    }
}

void SampleGallery::showNotices(const DataView& view)
{
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(3);
    if (view.error) {
        layout->addWidget(
            noticeLabel(translated(view.error->cause()) + u' ' + translated(view.error->remedy()),
                        theme::vermilion));
    }
    for (const Notice::Level level : {Notice::Level::Warning, Notice::Level::Note}) {
        for (const Notice& notice : view.notices) {
            if (notice.level == level) {
                layout->addWidget(noticeLabel(notice));
            }
        }
    }
    m_notices->setWidget(content);
    m_notices->setVisible(layout->count() > 0);
    m_notices->setFixedHeight(std::clamp(content->heightForWidth(width()), 0, tallestNotices));
}

} // namespace bitpress::ui
