#pragma once

#include "engine/core/message.h"

#include <QString>

namespace bitpress::ui {

/// Where the user finds a setting that an error's remedy points to.
struct SettingPlace {
    /// Empty for a setting that is already visible when the error occurs.
    QString title;
    /// The object name of the action that opens the setting.
    QString action;
};

SettingPlace placeOf(const Setting& setting);

} // namespace bitpress::ui
