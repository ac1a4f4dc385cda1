#pragma once

#include "engine/data/settings.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace bitpress::ui {

/// Edits how a photo becomes the model's input.
class PreprocessingEditor : public QWidget {
    Q_OBJECT

public:
    /// `settings` must outlive the editor. `own` is the model's preprocessing, which `settings` may
    /// override; unless `isKnown`, it is only a suggestion.
    PreprocessingEditor(DataSettings& settings, ImagePreprocessing own, bool isKnown,
                        QWidget* parent = nullptr);

    void showSteps(const ImagePreprocessing& steps);
    /// Copies the fields' values into the settings.
    void readSteps();

signals:
    void edited();

private:
    enum class Resizing { ShortSide, Fixed, None, Letterbox };

    void enableFields();

    DataSettings& m_settings;
    ImagePreprocessing m_own;
    /// Keeps the steps that have no field.
    ImagePreprocessing m_shown;
    bool m_isKnown;
    bool m_showing = false;
    QComboBox* m_resizing;
    QSpinBox* m_height;
    QSpinBox* m_width;
    QComboBox* m_interpolation;
    QCheckBox* m_crops;
    QSpinBox* m_cropHeight;
    QSpinBox* m_cropWidth;
    QComboBox* m_scale;
    QLineEdit* m_mean;
    QLineEdit* m_deviation;
    QCheckBox* m_bgr;
};

} // namespace bitpress::ui
