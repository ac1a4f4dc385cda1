#pragma once

#include "ui/compare/compare_session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;
class QTextBrowser;

namespace bitpress::ui {

class ChartPlot;
class GridView;
class SvgPanels;

/// The samples on which the models disagree most, and those that the user tries.
class SampleBrowser : public QWidget {
    Q_OBJECT

public:
    explicit SampleBrowser(CompareSession& session, QWidget* parent = nullptr);

private:
    QWidget* createDetail();
    void insertSample(int row, const ComparedSample& sample);
    void showComparison();
    void showSample(int row);
    /// Returns whether the viewer shows the photo itself.
    bool showViewer(const ComparedSample& sample);

    CompareSession& m_session;
    /// In the list's order.
    std::vector<ComparedSample> m_samples;
    QListWidget* m_list;
    QLineEdit* m_sentence;
    QPushButton* m_photo;
    QLabel* m_picture;
    QLabel* m_content;
    QLabel* m_caption;
    GridView* m_answers;
    QLabel* m_legend;
    QTextBrowser* m_marked;
    SvgPanels* m_panels;
    QComboBox* m_dimension;
    ChartPlot* m_curves;
};

} // namespace bitpress::ui
