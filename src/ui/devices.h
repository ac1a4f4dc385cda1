#pragma once

#include "engine/python/device.h"

#include <optional>

namespace bitpress::ui {

/// The user's list of devices, from the settings.
std::vector<Device> savedDevices();
void saveDevices(const std::vector<Device>& devices);

/// The list's entry for a run's device. Throws an input error if there is none, so that a project
/// from someone else cannot send a model anywhere.
std::optional<Device> asListed(const std::optional<Device>& device);

} // namespace bitpress::ui
