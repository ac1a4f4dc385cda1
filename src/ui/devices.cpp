#include "ui/devices.h"

#include "engine/core/error.h"
#include "ui/text.h"

#include <QSettings>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView devicesKey("devices");
constexpr QLatin1StringView trustedDevicesKey("devicesThatTakeSamples");

} // namespace

std::vector<Device> savedDevices()
{
    const QSettings settings;
    const QStringList trusted = settings.value(trustedDevicesKey).toStringList();
    std::vector<Device> devices;
    for (const QString& address : settings.value(devicesKey).toStringList()) {
        try {
            devices.push_back(Device::parse(address.toStdString(), trusted.contains(address)));
        } catch (const Error& error) { // only after the settings were edited by hand
            qWarning("%s", error.what());
        }
    }
    return devices;
}

void saveDevices(const std::vector<Device>& devices)
{
    QStringList all;
    QStringList trusted;
    for (const Device& device : devices) {
        all << toQString(device.address);
        if (device.takesSamples) {
            trusted << all.back();
        }
    }
    QSettings settings;
    settings.setValue(devicesKey, all);
    settings.setValue(trustedDevicesKey, trusted);
}

std::optional<Device> asListed(const std::optional<Device>& device)
{
    if (!device) {
        return std::nullopt;
    }
    const std::vector<Device> devices = savedDevices();
    const auto listed = std::ranges::find(devices, device->address, &Device::address);
    if (listed == devices.end()) {
        throw inputError(msg("The device %1 is not in your list.").with(device->address),
                         msg("Add it if you want the model sent there%s.").pointingTo("device"));
    }
    return *listed;
}

} // namespace bitpress::ui
