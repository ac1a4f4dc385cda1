#pragma once

#include "engine/pipeline/generate.h"

#include <QWidget>

class QLabel;
class QTextEdit;

namespace bitpress::ui {

/// One model's side of a conversation, with the speed of its last answer.
class AnswerColumn : public QWidget {
    Q_OBJECT

public:
    AnswerColumn(const QString& title, bool isReference, QWidget* parent = nullptr);

    void addPrompt(const QString& prompt);
    /// Appends the pieces that are new since the last call.
    void showAnswer(const Generation& soFar);
    void clear();

private:
    void keepEndInView(bool wasAtEnd);

    QTextEdit* m_text;
    QLabel* m_speed;
    size_t m_shownPieces = 0;
};

} // namespace bitpress::ui
