#pragma once

#include "ui/compare/compare_session.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace bitpress::ui {

class AnswerColumn;
class CompareForm;

/// Gives a prompt or a clip to the form's models, and shows their answers as they are written.
class TryTab : public QWidget {
    Q_OBJECT

public:
    TryTab(CompareSession& session, const CompareForm& form, QWidget* parent = nullptr);

    void askAbout(const fs::path& clip);

private:
    QLayout* createPromptRow();
    void send();
    void showSpeakers(const std::vector<std::string>& labels, bool takesClips, bool chats);
    void offerInputs(bool text, bool clips);

    CompareSession& m_session;
    const CompareForm& m_form;
    QLabel* m_hint;
    QLabel* m_legend;
    QHBoxLayout* m_columns;
    QLineEdit* m_prompt;
    QPushButton* m_send;
    QPushButton* m_clip;
    QPushButton* m_newChat;
    std::vector<AnswerColumn*> m_answers;
    bool m_goesOn = false;
};

} // namespace bitpress::ui
