#pragma once

#include "ui/theme.h"

namespace bitpress::ui {

/// What the settings dialog stores.
struct Preferences {
    theme::Mode theme = theme::Mode::System;
    /// A locale's name, such as "zh_CN"; empty for the system's.
    QString language;
    /// 0 for one on each core.
    int threads = 0;

    static Preferences load();
    void save() const;
};

/// The locales that Bitpress is written in.
QStringList languages();
/// Call it before any window exists. Without a name, the system's language is used if Bitpress has
/// it, and the system's way of writing numbers in any case.
void installLanguage(const QString& name);

} // namespace bitpress::ui
