#pragma once

#include "engine/pipeline/inspect.h"
#include "ui/workspace.h"

#include <QScrollArea>
#include <QThreadPool>

class QLabel;
class QUnhandledException;

namespace bitpress::ui {

class HistogramPlot;

/// The selected layer: what will happen to it, and its weights and activations.
class InspectorPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit InspectorPanel(Workspace& workspace, QWidget* parent = nullptr);
    ~InspectorPanel() override;

    QSize sizeHint() const override { return {310, 400}; }

private:
    void refresh();
    void showModule(const Module& module);
    void showTensor(const std::string& path);
    void showValues(const TensorView& view);
    void showFailure(const QUnhandledException& failure, quint64 generation);
    void showView(const LayerView& view);
    void showActivation(HistogramPlot& plot, const QString& title,
                        const std::optional<ActivationView>& view);

    const Workspace& m_workspace;
    QLabel* m_name;
    QLabel* m_facts;
    HistogramPlot* m_weights;
    HistogramPlot* m_input;
    HistogramPlot* m_output;
    /// Incremented on each refresh, so that stale background results are dropped.
    quint64 m_generation = 0;
    std::stop_source m_reading;
    /// The last seen `Preview::balancedValues`, to detect a change.
    std::set<std::string> m_balancedValues;
    QThreadPool m_thread;
};

} // namespace bitpress::ui
