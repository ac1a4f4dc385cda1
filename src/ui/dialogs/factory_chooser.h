#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace bitpress::ui {

/// Asks for a Python file and one of its functions, and passes "file.py:function" on.
void chooseFactory(QWidget* parent, const std::function<void(const QString&)>& take);

/// The same for a metric; empty if the user cancels.
QString chooseMetric(QWidget* parent);

} // namespace bitpress::ui
