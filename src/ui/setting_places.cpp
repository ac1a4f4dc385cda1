#include "ui/setting_places.h"

#include <QCoreApplication>

#include <set>

namespace bitpress::ui {

SettingPlace placeOf(const Setting& setting)
{
    static const std::set<std::string> inDataDialog{
        "calibration", "evaluation",    "label",      "label-column", "numbering", "columns",
        "encoding",    "preprocessing", "image-bits", "task",         "images",    "metric"};
    if (inDataDialog.contains(setting.name)) {
        return {QCoreApplication::translate("SettingPlace", "Data"), QStringLiteral("data")};
    }
    if (std::string_view(setting.name) == "python") {
        return {QCoreApplication::translate("SettingPlace", "File > Python Interpreter"),
                QStringLiteral("python")};
    }
    if (std::string_view(setting.name) == "device") {
        return {QCoreApplication::translate("SettingPlace", "File > Devices"),
                QStringLiteral("devices")};
    }
    return {};
}

} // namespace bitpress::ui
