#pragma once

#include "engine/core/message.h"

#include <QString>

namespace bitpress::ui {

/// Where the window has a setting that a remedy points to.
struct SettingPlace {
    /// Empty for one that is in view when it matters.
    QString title;
    /// The object name of the action that opens it.
    QString action;
};

SettingPlace placeOf(const Setting& setting);

} // namespace bitpress::ui
