#include "ui/panels/inspector_panel.h"

#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "ui/panels/cause_box.h"
#include "ui/plots/histogram_plot.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>
#include <QtConcurrentRun>

#include <utility>

namespace bitpress::ui {
namespace {

/// Shows the end of a path that does not fit, since that is where layers differ.
class PathLabel : public QLabel {
public:
    PathLabel() { setTextFormat(Qt::PlainText); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter(this).drawText(rect(), Qt::AlignVCenter,
                                fontMetrics().elidedText(text(), Qt::ElideLeft, width()));
    }
};

/// The module's first quantizable layer, or else its first layer; null if it has none.
const PlannedLayer* mainLayerOf(const Plan& plan, const std::string& path)
{
    const PlannedLayer* found = nullptr;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.layer.modulePath == path &&
            (found == nullptr || (planned.quantizable && !found->quantizable))) {
            found = &planned;
        }
    }
    return found;
}

} // namespace

InspectorPanel::InspectorPanel(Workspace& workspace, QWidget* parent)
    : QScrollArea(parent), m_workspace(workspace), m_name(new PathLabel), m_facts(plainLabel()),
      m_weights(new HistogramPlot), m_input(new HistogramPlot), m_output(new HistogramPlot)
{
    m_thread.setMaxThreadCount(1);
    theme::makeHeading(m_name, 1.15);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_facts->setObjectName("layerFacts");
    m_weights->setObjectName("weightHistogram");
    m_input->setObjectName("inputHistogram");

    setAccessibleName(tr("Layer"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(4, 2, 4, 0);
    layout->setSpacing(3);
    layout->addWidget(m_name);
    layout->addWidget(m_facts);
    layout->addWidget(new CauseBox(workspace));
    for (HistogramPlot* plot : {m_weights, m_input, m_output}) {
        layout->addWidget(plot, 1);
    }
    layout->addStretch();
    setWidget(content);

    connect(&workspace, &Workspace::selectionChanged, this, &InspectorPanel::refresh);
    connect(&workspace, &Workspace::planChanged, this, &InspectorPanel::refresh);
    connect(&workspace.previews(), &Previews::statisticsChanged, this, &InspectorPanel::refresh);
    connect(&workspace.previews(), &Previews::previewChanged, this, [this] {
        const std::set<std::string>& balanced = m_workspace.previews().preview().balancedValues;
        if (std::exchange(m_balancedValues, balanced) != balanced) {
            refresh();
        }
    });
    refresh();
}

InspectorPanel::~InspectorPanel()
{
    m_reading.request_stop();
}

void InspectorPanel::refresh()
{
    const quint64 generation = ++m_generation;
    const ModuleTree* tree = m_workspace.tree();
    const std::string& path = m_workspace.selectedModule();
    std::exchange(m_reading, {}).request_stop();
    if (m_workspace.showsTensors()) {
        showTensor(path);
        return;
    }
    if (tree != nullptr) {
        showModule(tree->at(tree->find(path).value_or(0)));
    }
    const std::shared_ptr<const Plan> plan = m_workspace.plan();
    const PlannedLayer* planned = plan ? mainLayerOf(*plan, path) : nullptr;
    if (planned == nullptr) {
        m_weights->setVisible(plan != nullptr);
        m_weights->showHint({}, tr("Select a layer to see its weights and activations."));
        m_input->hide();
        m_output->hide();
        return;
    }
    m_thread.clear();
    QtConcurrent::run(
        &m_thread,
        [plan, planned, sourceModel = m_workspace.sourceModel(),
         statistics = m_workspace.previews().statistics(), balanced = m_balancedValues] {
            return viewLayer(*sourceModel, *plan, *planned, statistics.get(), balanced);
        })
        .then(this,
              [this, generation,
               quantized = planned->scheme == Scheme::Int8Static](const LayerView& view) {
                  if (generation == m_generation) {
                      m_input->setVisible(quantized || view.input);
                      m_output->setVisible(quantized);
                      showView(view);
                  }
              })
        .onFailed(this, [this, generation](const QUnhandledException& failure) {
            showFailure(failure, generation);
        });
}

void InspectorPanel::showFailure(const QUnhandledException& failure, quint64 generation)
{
    if (generation == m_generation) {
        m_weights->showHint(tr("Weights"), translated(Error::from(failure.exception()).cause()));
    }
}

void InspectorPanel::showTensor(const std::string& path)
{
    const std::shared_ptr<const StoredWeights> weights = m_workspace.weights();
    const Module& node = weights->tree.at(weights->tree.find(path).value_or(0));
    const StoredTensor* tensor = weights->find(path);
    const QString size = toQString(formatBytes(node.bytes));
    m_name->setText(path.empty() ? m_workspace.title() : toQString(path));
    m_facts->setText(tensor != nullptr ? tr("%1, %2").arg(toQString(node.type), size) : size);
    m_input->hide();
    m_output->hide();
    m_weights->show();
    m_weights->showHint({}, tensor != nullptr ? tr("Reading…")
                                              : tr("Select a tensor to see its values."));
    if (tensor == nullptr) {
        return;
    }
    QtConcurrent::run(&m_thread,
                      [weights, tensor, stop = m_reading.get_token()] {
                          return viewTensor(*weights, *tensor, {stop});
                      })
        .then(this,
              [this, generation = m_generation](const TensorView& view) {
                  if (generation == m_generation) {
                      showValues(view);
                  }
              })
        .onFailed(this, [this, generation = m_generation](const QUnhandledException& failure) {
            showFailure(failure, generation);
        });
}

void InspectorPanel::showValues(const TensorView& view)
{
    QStringList lines{
        m_facts->text(),
        tr("Mean %L1, deviation %L2").arg(view.mean, 0, 'g', 3).arg(view.deviation, 0, 'g', 3),
        tr("Zeros: %L1").arg(view.zeros)};
    if (view.notFinite > 0) {
        lines.append(tr("NaN or infinite: %L1").arg(view.notFinite));
    }
    m_facts->setText(lines.join(u'\n'));
    m_weights->showValues(tr("Values"),
                          tr("from %L1 to %L2").arg(view.min, 0, 'g', 3).arg(view.max, 0, 'g', 3),
                          view.values);
}

void InspectorPanel::showModule(const Module& module)
{
    m_name->setText(module.path.empty() ? m_workspace.title() : toQString(module.path));
    QStringList lines{tr("%1, %2 parameters, %3")
                          .arg(toQString(module.type),
                               QLocale().toString(static_cast<qlonglong>(module.parameters)),
                               toQString(formatBytes(module.bytes)))};
    for (const LayerOutcome& layer : m_workspace.outcomes()) {
        if (layer.modulePath == module.path) {
            lines.append(translated(describeOutcome(layer)));
        }
    }
    if (const auto& sourceModel = m_workspace.sourceModel(); sourceModel && module.path.empty()) {
        for (const InputPort& port : sourceModel->signature.inputs) {
            lines.append(tr("Input %1: %2 %3")
                             .arg(toQString(port.name), toQString(nameOf(port.dtype)),
                                  toQString(port.shapeText())));
        }
    }
    lines.removeDuplicates();
    m_facts->setText(lines.join(u'\n'));
}

void InspectorPanel::showView(const LayerView& view)
{
    m_weights->show();
    if (view.weights) {
        m_weights->showValues(tr("Weights %1").arg(toQString(formatShape(view.weightShape))), {},
                              *view.weights);
    } else {
        m_weights->showHint(tr("Weights"), tr("This layer has no stored float weight."));
    }
    showActivation(*m_input, tr("Input"), view.input);
    showActivation(*m_output, tr("Output"), view.output);
}

void InspectorPanel::showActivation(HistogramPlot& plot, const QString& title,
                                    const std::optional<ActivationView>& view)
{
    if (!view) {
        plot.showHint(title, tr("Calibrate to see the values and their clip range."));
        return;
    }
    const QString caption = !view->kept ? (view->balanced ? tr("each channel is scaled to fit")
                                                          : tr("has no fixed range"))
                                        : tr("keeps %L1 to %L2, clips %L3%")
                                              .arg(view->kept->low, 0, 'g', 3)
                                              .arg(view->kept->high, 0, 'g', 3)
                                              .arg(view->clippedShare * 100, 0, 'f', 4);
    plot.showValues(title, caption, view->values, view->kept);
}

} // namespace bitpress::ui
