#include "ui/dialogs/devices_dialog.h"

#include "engine/pipeline/device_session.h"
#include "ui/devices.h"
#include "ui/text.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace bitpress::ui {
namespace {

constexpr int addressColumn = 0;
constexpr int consentColumn = 1;

} // namespace

DevicesDialog::DevicesDialog(QWidget* parent)
    : QDialog(parent), m_list(new QTreeWidget), m_address(new QLineEdit), m_status(plainLabel())
{
    setWindowTitle(tr("Devices"));
    resize(640, 380);
    m_list->setObjectName("deviceList");
    m_list->setHeaderLabels({tr("Address"), tr("May get my samples")});
    m_list->setRootIsDecorated(false);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(addressColumn, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(consentColumn, QHeaderView::ResizeToContents);
    explain(m_list, windowTitle(), tr("A device that may not get samples gets made-up inputs"));
    m_address->setObjectName("deviceAddress");
    m_address->setPlaceholderText(QStringLiteral("ssh://robot@jetson.local/~/venv/bin/python"));
    explain(m_address, tr("Address"),
            tr("The user, the port and the path of Python are optional. End it with "
               "?provider=CUDA to choose an execution provider."));
    m_status->setObjectName("deviceStatus");
    m_status->setAlignment(Qt::AlignTop);
    m_status->setMinimumHeight(4 * fontMetrics().lineSpacing());
    for (const Device& device : savedDevices()) {
        addRow(device);
    }

    auto* add = new QPushButton(tr("&Add"));
    add->setObjectName("addDevice");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* check = buttons->addButton(tr("Check"), QDialogButtonBox::ActionRole);
    QPushButton* remove = buttons->addButton(tr("Re&move"), QDialogButtonBox::ActionRole);
    auto* row = new QHBoxLayout;
    row->addWidget(m_address);
    row->addWidget(add);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(hintLabel(
        tr("Bitpress verifies and times files on a device through your own ssh, which must log in "
           "without asking anything. The device needs Python and the runtime, and nothing is "
           "left on it.")));
    layout->addLayout(row);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_status);
    layout->addWidget(buttons);
    add->setDefault(true);
    m_address->setFocus();

    const auto enable = [=, this] {
        check->setEnabled(m_list->currentItem() != nullptr);
        remove->setEnabled(check->isEnabled());
    };
    connect(m_list, &QTreeWidget::currentItemChanged, this, enable);
    connect(m_list, &QTreeWidget::itemChanged, this, [this] { saveDevices(devices()); });
    connect(add, &QPushButton::clicked, this, &DevicesDialog::addTyped);
    connect(check, &QPushButton::clicked, this, &DevicesDialog::checkSelected);
    connect(remove, &QPushButton::clicked, this, [this] {
        m_checking.abandon();
        m_status->clear();
        delete m_list->currentItem();
        saveDevices(devices());
    });
    connect(&m_checking, &JobRunner::progressed, this,
            [this](const Progress& progress) { m_status->setText(translated(progress.text())); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    enable();
}

void DevicesDialog::addRow(const Device& device)
{
    auto* item = new QTreeWidgetItem({toQString(device.address)});
    item->setCheckState(consentColumn, device.takesSamples ? Qt::Checked : Qt::Unchecked);
    m_list->addTopLevelItem(item);
    m_list->setCurrentItem(item);
}

std::vector<Device> DevicesDialog::devices() const
{
    std::vector<Device> all;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        const QTreeWidgetItem& item = *m_list->topLevelItem(row);
        all.push_back(Device::parse(item.text(addressColumn).toStdString(),
                                    item.checkState(consentColumn) == Qt::Checked));
    }
    return all;
}

void DevicesDialog::addTyped()
{
    const QString typed = m_address->text().trimmed();
    const QString address = typed.contains(u"://") ? typed : u"ssh://" + typed;
    try {
        const Device device = Device::parse(address.toStdString());
        const auto known = m_list->findItems(address, Qt::MatchExactly);
        known.isEmpty() ? addRow(device) : m_list->setCurrentItem(known.front());
    } catch (const Error& error) {
        showProblem(error);
        return;
    }
    m_address->clear();
    saveDevices(devices());
    checkSelected();
}

void DevicesDialog::checkSelected()
{
    const Device device = devices().at(m_list->indexOfTopLevelItem(m_list->currentItem()));
    m_checking.start(
        [this, device](const JobRunner::Context& context) {
            const Message found = describeRuntimesOn(device, context.job);
            context.post([this, found] { m_status->setText(translated(found)); });
        },
        [this](const std::optional<Error>& error) {
            if (error) {
                showProblem(*error);
            }
        });
}

void DevicesDialog::showProblem(const Error& error)
{
    m_status->setText(translated(error.cause()) + u' ' + translated(error.remedy()));
}

} // namespace bitpress::ui
