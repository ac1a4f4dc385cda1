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

QColor withAlpha(QColor colour, int alpha);
/// For text that explains rather than informs.
QColor subdued();
void subdue(QWidget* widget);
void makeHeading(QWidget* widget, double scale = 1);

/// One of resources/icons, drawn in the colour of text.
QIcon icon(const char* name);

} // namespace bitpress::ui::theme
