#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QScreen>
#include <QStyleHints>
#include <QSvgRenderer>
#include <QToolTip>
#include <QWidget>

namespace bitpress::ui::theme {
namespace {

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QByteArray svg) : m_svg(std::move(svg)) {}

    QIconEngine* clone() const override { return new TintedIcon(m_svg); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override
    {
        const QColor colour = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::Text);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", colour.name().toLatin1()))
            .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        painter.end();
        return picture;
    }

private:
    QByteArray m_svg;
};

QPalette paletteOf(bool dark)
{
    const auto shade = [dark](QRgb onLight, QRgb onDark) {
        return QColor(dark ? onDark : onLight);
    };
    const QColor text = shade(0x1c1e21, 0xe6e8eb);
    QPalette palette(shade(0xf4f5f6, 0x3a3d42), shade(0xefeff1, 0x2b2d31));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, shade(0xa4a7ac, 0x75787e));
    }
    palette.setColor(QPalette::Base, shade(0xffffff, 0x1e1f22));
    palette.setColor(QPalette::AlternateBase, shade(0xf7f8f9, 0x242629));
    palette.setColor(QPalette::ToolTipBase, shade(0xfffff0, 0x3a3d42));
    palette.setColor(QPalette::PlaceholderText, shade(0x63676d, 0xa3a7ae));
    palette.setColor(QPalette::Highlight, blue);
    palette.setColor(QPalette::Accent, blue);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, shade(0x0072b2, 0x56b4e9));
    return palette;
}

void paintAll(bool dark)
{
    QApplication::setPalette(paletteOf(dark));
    QToolTip::setPalette(paletteOf(dark));
    for (QWidget* widget : QApplication::allWidgets()) {
        if (const QString sheet = widget->styleSheet(); !sheet.isEmpty()) {
            widget->setStyleSheet({}); // a style sheet caches the palette, so set it again
            widget->setStyleSheet(sheet);
        }
    }
}

} // namespace

void apply(Mode mode)
{
    static QMetaObject::Connection following;
    QObject::disconnect(following);
    const QStyleHints* hints = QApplication::styleHints();
    const auto repaint = [=] {
        paintAll(mode == Mode::System ? hints->colorScheme() == Qt::ColorScheme::Dark
                                      : mode == Mode::Dark);
    };
    following = QObject::connect(hints, &QStyleHints::colorSchemeChanged, hints, repaint);
    repaint();
}

QColor withAlpha(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

QColor subdued()
{
    return QApplication::palette().color(QPalette::PlaceholderText);
}

void subdue(QWidget* widget)
{
    widget->setForegroundRole(QPalette::PlaceholderText);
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
    return file.open(QIODevice::ReadOnly) ? QIcon(new TintedIcon(file.readAll())) : QIcon();
}

void resizeWithinScreen(QWidget* window, const QSize& wanted)
{
    constexpr QSize frame(4, 32); // an estimate: the real frame is unknown until the window shows
    window->resize(wanted.boundedTo(window->screen()->availableSize() - frame));
}

} // namespace bitpress::ui::theme
