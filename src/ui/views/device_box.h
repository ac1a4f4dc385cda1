#pragma once

#include "engine/python/device.h"

#include <QComboBox>

#include <optional>

namespace bitpress::ui {

/// Chooses this machine or one of the user's devices, and opens their list. It starts with the
/// choice that was last made in any such box.
class DeviceBox : public QComboBox {
    Q_OBJECT

public:
    explicit DeviceBox(QWidget* parent = nullptr);

    std::optional<Device> device() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void editList();
};

} // namespace bitpress::ui
