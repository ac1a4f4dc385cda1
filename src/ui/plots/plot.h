#pragma once

#include <qcustomplot.h>

#include <optional>

namespace bitpress::ui {

/// A QCustomPlot in the window's colours, with a title, a caption and a hint for when it is empty.
/// The wheel zooms it, and its context menu exports it.
class Plot : public QCustomPlot {
    Q_OBJECT

public:
    explicit Plot(QWidget* parent = nullptr);

    QString title() const { return m_title->text(); }
    QString caption() const { return m_caption->text(); }
    /// Writes a PDF if the name ends in .pdf, else a PNG at twice the size. False on failure.
    bool exportTo(const QString& file);

protected:
    /// Removes all that is drawn, and shows the hint in place of the axes.
    void showHint(const QString& title, const QString& hint);
    /// Removes all that is drawn, for new data. The plot is redrawn when events are next handled.
    void beginData(const QString& title, const QString& caption);
    /// A module's path, cut at its start so that it fits an axis's label.
    QString shortPath(const std::string& path) const;
    QCPItemText* addLabel(const QString& text, Qt::Alignment alignment);

    /// The tooltip for a place in the widget; empty for none.
    virtual QString describeAt(QPointF pixel) const = 0;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void takeColours();
    void createActions();
    void chooseExport(const QString& ending);
    /// Saves the axis ranges that `resetZoom` restores.
    void beginZoom();
    void zoomBy(double factor);
    void resetZoom();

    QCPTextElement* m_title;
    QCPTextElement* m_caption;
    QString m_hint;
    std::optional<std::pair<QCPRange, QCPRange>> m_wholeView;
};

} // namespace bitpress::ui
