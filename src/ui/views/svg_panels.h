#pragma once

#include "engine/reports/svg.h"

#include <QSvgRenderer>
#include <QWidget>

#include <memory>

namespace bitpress::ui {

/// Shows drawings of one size side by side, in as many rows as makes them largest.
class SvgPanels : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Hides the widget if there are none.
    void showPanels(const std::vector<Svg>& panels);
    qsizetype count() const { return std::ssize(m_panels); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<std::unique_ptr<QSvgRenderer>> m_panels;
};

QPixmap pixmapOf(const Svg& drawing);

} // namespace bitpress::ui
