#include "ui/style.h"

#include "ui/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace bitpress::ui {

Style::Style() : QProxyStyle(QStringLiteral("Fusion")) {}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const
{
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (option->palette.window().color().lightness() >= 128) {
        return;
    }
    if (element == PE_IndicatorCheckBox && !option->state.testFlag(State_HasFocus)) {
        painter->save();
        painter->setPen(theme::withAlpha(option->palette.text().color(), 110));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    } else if (element == PE_FrameTabWidget) {
        painter->fillRect(option->rect.adjusted(1, 1, -2, -2), option->palette.window());
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* result) const
{
    return hint == SH_DialogButtonBox_ButtonsHaveIcons
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, result);
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption* option,
                          const QWidget* widget) const
{
    if (icon == SP_TitleBarCloseButton || icon == SP_TitleBarNormalButton) {
        return theme::icon(icon == SP_TitleBarCloseButton ? "close" : "detach");
    }
    return QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace bitpress::ui
