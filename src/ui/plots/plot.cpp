#include "ui/plots/plot.h"

#include "engine/graph/model.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QFileDialog>
#include <QImageReader>
#include <QMessageBox>
#include <QSaveFile>
#include <QToolTip>

namespace bitpress::ui {

Plot::Plot(QWidget* parent)
    : QCustomPlot(parent), m_title(new QCPTextElement(this)), m_caption(new QCPTextElement(this))
{
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    QFont bold = font();
    bold.setBold(true);

    setAccessibleName(tr("Plot"));
    setLocale(QLocale());
    plotLayout()->setRowSpacing(0);
    plotLayout()->setMargins({8, 6, 4, 0});
    for (QCPTextElement* element : {m_caption, m_title}) {
        element->setFont(element == m_title ? bold : small);
        element->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        element->setMargins({0, 0, 0, 0});
        element->setMinimumSize(1, 0); // a long caption is cut off rather than widening the plot
        plotLayout()->insertRow(0);
        plotLayout()->addElement(0, 0, element);
    }
    axisRect()->setMinimumMargins({8, 8, 12, 4});
    for (QCPAxis* axis : {xAxis, yAxis, yAxis2}) {
        axis->setSubTicks(false);
        axis->setTickLength(0, 3);
        axis->setTickLabelFont(small);
        axis->setLabelFont(small);
        axis->setLabelPadding(axis == xAxis ? 2 : 5);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    xAxis->grid()->setVisible(false);
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setFont(small);
    legend->setIconSize(16, fontMetrics().height());
    setMinimumSize(220, 130);
    takeColours();
    createActions();
}

void Plot::takeColours()
{
    const QColor text = palette().color(QPalette::Text);
    setBackground(palette().base());
    m_title->setTextColor(text);
    m_caption->setTextColor(theme::subdued());
    legend->setTextColor(theme::subdued());
    for (QCPAxis* axis : {xAxis, yAxis, yAxis2}) {
        axis->setBasePen(theme::withAlpha(text, 90));
        axis->setTickPen(theme::withAlpha(text, 90));
        axis->setTickLabelColor(theme::subdued());
        axis->setLabelColor(theme::subdued());
        axis->grid()->setPen(theme::withAlpha(text, 22));
    }
    for (QCPItemText* label : findChildren<QCPItemText*>()) {
        label->setColor(theme::subdued());
        if (label->brush() != Qt::NoBrush) {
            label->setBrush(theme::withAlpha(palette().color(QPalette::Base), 210));
        }
    }
    replot(rpQueuedReplot);
}

void Plot::createActions()
{
    constexpr double step = 1.4;
    setInteractions(QCP::iRangeZoom | QCP::iRangeDrag);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Zoom &In"), Qt::Key_Plus, this, [this] { zoomBy(1 / step); });
    addAction(tr("Zoom &Out"), Qt::Key_Minus, this, [this] { zoomBy(step); });
    addAction(tr("Show &All"), Qt::Key_0, this, &Plot::resetZoom);
    addAction(tr("Export as P&NG…"), this, [this] { chooseExport(QStringLiteral("png")); });
    addAction(tr("Export as P&DF…"), this, [this] { chooseExport(QStringLiteral("pdf")); });
    for (QAction* action : actions()) {
        action->setShortcutContext(Qt::WidgetShortcut);
    }
    connect(this, &QCustomPlot::mouseWheel, this, &Plot::beginZoom);
    connect(this, &QCustomPlot::mousePress, this, &Plot::beginZoom);
    connect(this, &QCustomPlot::mouseDoubleClick, this, &Plot::resetZoom);
}

void Plot::beginZoom()
{
    m_wholeView = m_wholeView.value_or(std::pair(xAxis->range(), yAxis->range()));
}

void Plot::zoomBy(double factor)
{
    beginZoom();
    xAxis->scaleRange(factor);
    yAxis->scaleRange(factor);
    replot(rpQueuedReplot);
}

void Plot::resetZoom()
{
    if (m_wholeView) {
        xAxis->setRange(m_wholeView->first);
        yAxis->setRange(m_wholeView->second);
        replot(rpQueuedReplot);
    }
}

bool Plot::exportTo(const QString& file)
{
    const QString creator = QStringLiteral("Bitpress");
    if (file.endsWith(u".pdf", Qt::CaseInsensitive)) {
        return savePdf(file, 0, 0, QCP::epNoCosmetic, creator, title());
    }
    // Overwrite only an earlier plot, since any other image may be one of the user's samples.
    const QString key = QStringLiteral("Software");
    if (QFileInfo(file).size() > 0 && QImageReader(file).text(key) != creator) {
        return false;
    }
    QImage image = toPixmap(0, 0, 2).toImage();
    image.setText(key, creator);
    QSaveFile saved(file);
    return saved.open(QIODevice::WriteOnly) && image.save(&saved, "PNG") && saved.commit();
}

void Plot::chooseExport(const QString& ending)
{
    const QString file =
        QFileDialog::getSaveFileName(this, tr("Export the plot"), QStringLiteral("plot.") + ending,
                                     QStringLiteral("*.") + ending);
    if (!file.isEmpty() && !exportTo(file)) {
        QMessageBox::warning(this, tr("Export the plot"),
                             plainToolTip(tr("%1 cannot be written, or is not a plot and so is "
                                             "never replaced. Choose another name.")
                                              .arg(file)));
    }
}

void Plot::beginData(const QString& title, const QString& caption)
{
    clearPlottables();
    clearItems();
    m_title->setText(title);
    m_caption->setText(caption);
    m_hint.clear();
    m_wholeView.reset();
    setAccessibleName(title.isEmpty() ? tr("Plot") : title);
    xAxis->setVisible(true);
    yAxis->setVisible(true);
    yAxis->grid()->setVisible(true);
    yAxis2->setVisible(false);
    replot(rpQueuedReplot);
}

void Plot::showHint(const QString& title, const QString& hint)
{
    beginData(title, {});
    m_hint = hint;
    xAxis->setVisible(false);
    yAxis->setVisible(false);
    yAxis->grid()->setVisible(false);
}

QString Plot::shortPath(const std::string& path) const
{
    return QFontMetrics(xAxis->labelFont())
        .elidedText(toQString(displayPath(path)), Qt::ElideLeft, width() / 2);
}

QCPItemText* Plot::addLabel(const QString& text, Qt::Alignment alignment)
{
    auto* label = new QCPItemText(this);
    label->setText(text);
    label->setFont(xAxis->tickLabelFont());
    label->setColor(theme::subdued());
    label->setPositionAlignment(alignment);
    label->setPadding({3, 1, 3, 1});
    label->setClipToAxisRect(false);
    return label;
}

bool Plot::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && m_hint.isEmpty()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(describeAt(help->pos())), this);
        return true;
    }
    if (event->type() == QEvent::PaletteChange) {
        takeColours();
    }
    return QCustomPlot::event(event);
}

void Plot::paintEvent(QPaintEvent* event)
{
    QCustomPlot::paintEvent(event);
    QPainter painter(this);
    painter.setPen(theme::subdued());
    painter.drawText(rect().adjusted(24, 24, -24, -8), Qt::AlignCenter | Qt::TextWordWrap, m_hint);
}

} // namespace bitpress::ui
