#include "ui/data/column_editor.h"

#include "ui/text.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QStringListModel>
#include <QTableWidget>

namespace bitpress::ui {
namespace {

constexpr size_t mostLabelsToShow = 40;

} // namespace

ColumnEditor::ColumnEditor(DataSettings& settings, const InputSpec& inputSpec, QFormLayout* form)
    : QObject(form), m_settings(settings), m_task(inputSpec.task),
      m_takesText(inputSpec.takesText()), m_form(form),
      m_text(addChoice("textColumn", tr("Text column"), &DataSettings::textColumn)),
      m_pair(addChoice("pairColumn", tr("Second text"), &DataSettings::pairColumn)),
      m_label(addChoice("labelColumn", tr("Label column"), &DataSettings::labelColumn)),
      m_classes(new QTableWidget(0, 2))
{
    m_classes->setObjectName("labelClasses");
    m_classes->setHorizontalHeaderLabels({tr("Your label"), tr("The model's class")});
    m_classes->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_classes->verticalHeader()->hide();
    m_classes->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_classes->setSelectionMode(QAbstractItemView::NoSelection);
    m_classes->setMinimumHeight(90);
    m_classes->setTabKeyNavigation(false);
    m_classes->setAccessibleName(tr("The model's class"));
    m_classes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    if (m_task.annotation() == AnnotationKind::Reference) {
        addPrefix();
    }
    m_form->addRow(m_classes);
    showLayout({});
}

QComboBox* ColumnEditor::addChoice(const char* name, const QString& title,
                                   std::string DataSettings::* column)
{
    auto* choice = new QComboBox;
    choice->setObjectName(name);
    choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    choice->setToolTip(tr("Change it if the preview shows the wrong column"));
    m_form->addRow(title, choice);
    connect(choice, &QComboBox::activated, this, [=, this] {
        m_settings.*column = choice->currentData().toString().toStdString();
        emit edited();
    });
    return choice;
}

void ColumnEditor::addPrefix()
{
    auto* prefix = new QLineEdit(toQString(m_settings.prefix));
    prefix->setObjectName("prefix");
    prefix->setPlaceholderText(tr("The model's own"));
    prefix->setToolTip(tr("The text that goes before each source of a translation, or none"));
    m_form->addRow(tr("Prefix"), prefix);
    connect(prefix, &QLineEdit::editingFinished, this, [=, this] {
        if (prefix->text().toStdString() != m_settings.prefix) {
            m_settings.prefix = prefix->text().toStdString();
            emit edited();
        }
    });
}

void ColumnEditor::showLayout(const SourceLayout& layout)
{
    for (const auto& [choice, taken] :
         {std::pair(m_text, layout.textColumn), std::pair(m_pair, layout.pairColumn),
          std::pair(m_label, layout.labelColumn)}) {
        choice->clear();
        if (choice != m_text) {
            choice->addItem(tr("(none)"), QString::fromUtf8(DataSettings::noColumn));
        }
        for (const std::string& column : layout.columns) {
            if (!column.empty()) {
                choice->addItem(toQString(column), toQString(column));
            }
        }
        choice->setCurrentIndex(std::max(choice->findData(toQString(taken)), 0));
        const bool applies = choice == m_label
                                 ? !m_task.kind->info().predictsNextToken
                                 : m_takesText && (choice == m_text || !m_task.writesText);
        m_form->setRowVisible(choice, applies && layout.columns.size() > 1);
    }
    showLabels(layout);
}

void ColumnEditor::showLabels(const SourceLayout& layout)
{
    m_classes->setRowCount(0);
    QStringList names;
    for (int64_t index = 0;
         index < std::max(m_task.classCount, m_task.categoryCount) && !layout.labels.empty();
         ++index) {
        names.append(index < std::ssize(m_task.classNames) ? toQString(m_task.classNames[index])
                                                           : QString::number(index));
    }
    const bool mayLeaveOut = m_task.categoryCount > 0;
    if (mayLeaveOut) {
        names.append(tr("(leave out)"));
    }
    for (const auto& [label, index] : layout.labels) {
        // With many labels, show only those that are unmatched or that the user has mapped.
        const bool matters =
            layout.labels.size() <= mostLabelsToShow || !index || m_settings.labels.contains(label);
        const int row = m_classes->rowCount();
        if (!matters || std::cmp_equal(row, mostLabelsToShow)) {
            continue;
        }
        auto* choice = new QComboBox;
        explain(choice, toQString(label), tr("Choose the class that this label means"));
        choice->setModel(new QStringListModel(names, choice));
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice->setPlaceholderText(tr("Choose…"));
        const bool isLeftOut = mayLeaveOut && m_settings.labels.contains(label);
        choice->setCurrentIndex(
            static_cast<int>(index.value_or(isLeftOut ? names.size() - 1 : -1)));
        connect(choice, &QComboBox::activated, this, [this, label, names, mayLeaveOut](int chosen) {
            // Store the class's name if its index could be read as another class's name.
            m_settings.labels[label] = names.contains(QString::number(chosen))
                                           ? names[chosen].toStdString()
                                           : std::to_string(chosen);
            if (mayLeaveOut && chosen == names.size() - 1) {
                m_settings.labels[label] = DataSettings::noColumn;
            }
            emit edited();
        });
        auto* item = new QTableWidgetItem(toQString(label));
        if (!index) {
            item->setForeground(theme::vermilion);
        }
        m_classes->insertRow(row);
        m_classes->setItem(row, 0, item);
        m_classes->setCellWidget(row, 1, choice);
    }
    m_classes->setVisible(m_classes->rowCount() > 0);
}

} // namespace bitpress::ui
