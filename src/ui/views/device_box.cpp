#include "ui/views/device_box.h"

#include "ui/devices.h"
#include "ui/dialogs/devices_dialog.h"
#include "ui/text.h"

#include <QSettings>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView chosenDeviceKey("device");

} // namespace

DeviceBox::DeviceBox(QWidget* parent) : QComboBox(parent)
{
    setObjectName("device");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(16);
    explain(this, tr("Device"), tr("The machine on whose runtime the files are timed"));
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (index == count() - 1) {
            editList();
        } else {
            QSettings().setValue(chosenDeviceKey, currentData());
        }
    });
    refresh();
}

std::optional<Device> DeviceBox::device() const
{
    for (const Device& device : savedDevices()) {
        if (toQString(device.address) == currentData().toString()) {
            return device;
        }
    }
    return std::nullopt;
}

void DeviceBox::showEvent(QShowEvent* event)
{
    refresh();
    QComboBox::showEvent(event);
}

void DeviceBox::refresh()
{
    clear();
    addItem(tr("This machine"), QString());
    for (const Device& device : savedDevices()) {
        addItem(toQString(device.address), toQString(device.address));
    }
    insertSeparator(count());
    addItem(tr("Edit the devices…"));
    setCurrentIndex(std::max(findData(QSettings().value(chosenDeviceKey).toString()), 0));
}

void DeviceBox::editList()
{
    refresh();
    auto* dialog = new DevicesDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, [this, before = savedDevices().size()] {
        if (const std::vector<Device> devices = savedDevices(); devices.size() > before) {
            QSettings().setValue(chosenDeviceKey, toQString(devices.back().address));
        }
        refresh();
    });
    dialog->open();
}

} // namespace bitpress::ui
