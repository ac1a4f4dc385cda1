#pragma once

#include "ui/theme.h"

namespace bitpress::ui {

/// What the settings dialog stores.
struct Preferences {
    theme::Mode theme = theme::Mode::System;
    /// A locale's name, such as "zh_CN"; empty for the system's.
    QString language;
    /// 0 for one thread per core.
    int threads = 0;

    static Preferences load();
    void save() const;
};

/// The locales that Bitpress is available in.
QStringList languages();
/// Call it before any window exists. An empty name selects the system's number format, and the
/// system's language if Bitpress has a translation for it.
void installLanguage(const QString& name);

} // namespace bitpress::ui
