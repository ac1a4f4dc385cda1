#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QSvgRenderer>
#include <QWidget>

namespace bitpress::ui::theme {

QColor withAlpha(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

QColor subdued()
{
    return withAlpha(QApplication::palette().color(QPalette::Text), 160);
}

void subdue(QWidget* widget)
{
    QPalette palette = widget->palette();
    palette.setColor(QPalette::WindowText, subdued());
    palette.setColor(QPalette::Text, subdued());
    widget->setPalette(palette);
}

void makeHeading(QWidget* widget, double scale)
{
    QFont font = widget->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    widget->setFont(font);
}

QIcon icon(const char* name)
{
    QFile file(QStringLiteral(":/icons/%1.svg").arg(QLatin1StringView(name)));
    if (!file.open(QIODevice::ReadOnly)) {
        return {};
    }
    const QByteArray colour = QApplication::palette().color(QPalette::Text).name().toLatin1();
    QSvgRenderer renderer(file.readAll().replace("currentColor", colour));
    QIcon result;
    for (const int size : {16, 20, 32, 40, 64, 128}) {
        QPixmap pixmap(size, size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        renderer.render(&painter);
        painter.end();
        result.addPixmap(pixmap);
    }
    return result;
}

} // namespace bitpress::ui::theme
