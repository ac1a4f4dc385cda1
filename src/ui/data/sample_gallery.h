#pragma once

#include "engine/pipeline/sample_views.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QScrollArea;

namespace bitpress::ui {

/// The first samples as the model gets them, with the split and whatever there is to say of them.
class SampleGallery : public QWidget {
    Q_OBJECT

public:
    explicit SampleGallery(QWidget* parent = nullptr);

    /// Keeps the samples on show.
    void showStatus(const QString& status);
    void showView(const DataView& view);

private:
    void showSamples(const std::vector<SampleView>& samples);
    void showNotices(const DataView& view);

    QLabel* m_status;
    QListWidget* m_samples;
    QScrollArea* m_notices;
};

/// A `SampleView`'s image, with a longer side of so many pixels.
QPixmap pictureOf(const Tensor& image, int side);

} // namespace bitpress::ui
