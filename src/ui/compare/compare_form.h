#pragma once

#include "engine/pipeline/compare.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace bitpress::ui {

class DeviceBox;

/// Asks which models to compare, on which samples, and how to time them.
class CompareForm : public QWidget {
    Q_OBJECT

public:
    explicit CompareForm(QWidget* parent = nullptr);

    /// The request's opening and data settings apply as long as its first model stays in the list.
    /// `calibration` is the path of the samples that the bundles were calibrated on.
    void fillIn(const ComparisonRequest& request, const fs::path& calibration);
    void addSource(const QString& source);
    ComparisonRequest request() const;
    bool isComplete() const;

signals:
    void changed();
    void sourcesChanged();

private:
    QLayout* createListButtons();
    QLayout* createSampleRow();
    void refresh();

    ComparisonRequest m_given;
    fs::path m_calibration;
    QListWidget* m_sources;
    QLineEdit* m_samples;
    QSpinBox* m_batchSize;
    QSpinBox* m_threads;
    DeviceBox* m_device;
    QLabel* m_caution;
};

} // namespace bitpress::ui
