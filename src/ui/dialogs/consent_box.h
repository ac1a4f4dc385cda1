#pragma once

#include "engine/core/message.h"

class QWidget;

namespace bitpress::ui {

/// Asks whether code that a file names may run. Nothing happens unless the user agrees.
void askForConsent(QWidget* parent, const Message& reason, const std::function<void()>& goOn);

} // namespace bitpress::ui
