#pragma once

#include "engine/core/job.h"

#include <QString>

#include <filesystem>

class QColor;
class QLabel;
class QWidget;

namespace bitpress {
struct Sensitivity;
}

namespace bitpress::ui {

/// The installed translation, and the locale's decimal mark.
Message::Language windowLanguage();
QString translated(const Message& message);
QString toQString(const std::string& text);
QString toQString(const Figure& figure);
QString toQString(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);
/// A path as people type or paste it: trimmed, unquoted, with "~" for the home folder.
std::filesystem::path typedPath(const QString& text);
/// "hf:OWNER/NAME", from the name or from the address of the model's page.
QString hubSource(const QString& name);

/// A tooltip that wraps, and shows names from files as they are rather than as HTML.
QString plainToolTip(const QString& text);
/// A wrapping, selectable label that never reads its text as HTML.
QLabel* plainLabel(const QString& text = {});
/// A greyed `plainLabel`, for help text.
QLabel* hintLabel(const QString& text = {});
/// Gives a control its tooltip, and a name for screen readers where no label stands beside it.
void explain(QWidget* control, const QString& name, const QString& toolTip = {});

/// A label with a tinted background and a coloured left edge.
QLabel* noticeLabel(const QString& text, const QColor& colour);
QLabel* noticeLabel(const Notice& notice);

/// The noise's size relative to the signal's, in percent, from an SQNR in decibels.
double errorPercent(double sqnr);
/// A sentence with the layer's output error, and the parts due to weights and activations.
QString sensitivityTextOf(const Sensitivity& layer);

} // namespace bitpress::ui
