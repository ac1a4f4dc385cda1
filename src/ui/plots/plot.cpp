#include "ui/plots/plot.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QToolTip>

namespace bitpress::ui {

Plot::Plot(QWidget* parent)
    : QCustomPlot(parent), m_title(new QCPTextElement(this)), m_caption(new QCPTextElement(this))
{
    const QColor text = palette().color(QPalette::Text);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    QFont bold = font();
    bold.setBold(true);

    setBackground(palette().base());
    setLocale(QLocale());
    plotLayout()->setRowSpacing(0);
    plotLayout()->setMargins({8, 6, 4, 0});
    for (QCPTextElement* element : {m_caption, m_title}) {
        element->setFont(element == m_title ? bold : small);
        element->setTextColor(element == m_title ? text : theme::subdued());
        element->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        element->setMargins({0, 0, 0, 0});
        element->setMinimumSize(1, 0); // a long caption is cut off rather than widening the plot
        plotLayout()->insertRow(0);
        plotLayout()->addElement(0, 0, element);
    }
    axisRect()->setMinimumMargins({8, 8, 12, 4});
    for (QCPAxis* axis : {xAxis, yAxis, yAxis2}) {
        axis->setBasePen(theme::withAlpha(text, 90));
        axis->setTickPen(theme::withAlpha(text, 90));
        axis->setSubTicks(false);
        axis->setTickLength(0, 3);
        axis->setTickLabelFont(small);
        axis->setLabelFont(small);
        axis->setLabelPadding(2);
        axis->setTickLabelColor(theme::subdued());
        axis->setLabelColor(theme::subdued());
        axis->grid()->setPen(theme::withAlpha(text, 22));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    xAxis->grid()->setVisible(false);
    setMinimumSize(220, 130);
}

void Plot::beginData(const QString& title, const QString& caption)
{
    clearPlottables();
    clearItems();
    m_title->setText(title);
    m_caption->setText(caption);
    m_hint.clear();
    setAccessibleName(title);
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
