#pragma once

#include <QColor>
#include <QIcon>

class QWidget;

namespace bitpress::ui::theme {

// From Okabe and Ito's palette, which colour-blind people can tell apart.
inline const QColor blue(0x00, 0x72, 0xB2);
inline const QColor orange(0xE6, 0x9F, 0x00);
inline const QColor vermilion(0xD5, 0x5E, 0x00);
inline const QColor green(0x00, 0x9E, 0x73);
inline const QColor grey(0x88, 0x88, 0x88);

/// The order is that of the stored setting.
enum class Mode { System, Light, Dark };

/// Takes effect at once, in every open window.
void apply(Mode mode);

QColor withAlpha(QColor colour, int alpha);
/// The colour of secondary text, such as hints.
QColor subdued();
void subdue(QWidget* widget);
void makeHeading(QWidget* widget, double scale = 1);

/// An icon from resources/icons, drawn at any size in the current text colour.
QIcon icon(const char* name);

void resizeWithinScreen(QWidget* window, const QSize& wanted);

} // namespace bitpress::ui::theme
