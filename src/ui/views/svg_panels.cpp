#include "ui/views/svg_panels.h"

#include <QPainter>

namespace bitpress::ui {

void SvgPanels::showPanels(const std::vector<Svg>& panels)
{
    m_panels.clear();
    for (const Svg& panel : panels) {
        m_panels.push_back(std::make_unique<QSvgRenderer>(QByteArray::fromStdString(panel.text)));
    }
    setVisible(!panels.empty());
    update();
}

void SvgPanels::paintEvent(QPaintEvent* /*event*/)
{
    if (m_panels.empty()) {
        return;
    }
    constexpr qreal gap = 8;
    constexpr qreal largestScale = 1.5;
    const QSizeF natural = m_panels.front()->defaultSize();
    const auto total = static_cast<int>(m_panels.size());
    qreal scale = 0;
    int columns = 1;
    for (int across = 1; across <= total; ++across) {
        const int down = (total + across - 1) / across;
        const qreal fitting =
            std::min({(width() - (gap * (across - 1))) / across / natural.width(),
                      (height() - (gap * (down - 1))) / down / natural.height(), largestScale});
        if (fitting >= scale) {
            scale = fitting;
            columns = across;
        }
    }
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QSizeF size = natural * scale;
    for (int i = 0; i < total; ++i) {
        const auto [row, column] = std::div(i, columns);
        m_panels[i]->render(
            &painter, {QPointF(column * (size.width() + gap), row * (size.height() + gap)), size});
    }
}

QPixmap pixmapOf(const Svg& drawing)
{
    QPixmap pixmap(2 * drawing.size.width, 2 * drawing.size.height); // sharp on dense screens too
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(QByteArray::fromStdString(drawing.text)).render(&painter);
    painter.end();
    return pixmap;
}

} // namespace bitpress::ui
