#pragma once

#include "engine/pipeline/sample_views.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QScrollArea;

namespace bitpress::ui {

/// Shows the first samples as the model receives them, with the split's sizes and any notices.
class SampleGallery : public QWidget {
    Q_OBJECT

public:
    explicit SampleGallery(QWidget* parent = nullptr);

    /// Changes only the status line; the samples stay visible.
    void showStatus(const QString& status);
    void showView(const DataView& view);

private:
    void showSamples(const std::vector<SampleView>& samples);
    void showNotices(const DataView& view);

    QLabel* m_status;
    QListWidget* m_samples;
    QScrollArea* m_notices;
};

/// Scales a `SampleView`'s image so that its longer side is `side` pixels.
QPixmap pictureOf(const Tensor& image, int side);

} // namespace bitpress::ui
