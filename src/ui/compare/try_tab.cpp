#include "ui/compare/try_tab.h"

#include "ui/compare/answer_column.h"
#include "ui/compare/compare_form.h"
#include "ui/text.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace bitpress::ui {

TryTab::TryTab(CompareSession& session, const CompareForm& form, QWidget* parent)
    : QWidget(parent), m_session(session), m_form(form),
      m_hint(
          hintLabel(tr("Every model in the list answers, and the answers appear side by side."))),
      m_legend(
          hintLabel(tr("A tinted token is not the one that the reference would write there. The "
                       "stronger the tint, the less likely the reference finds it."))),
      m_columns(new QHBoxLayout), m_prompt(new QLineEdit), m_send(new QPushButton(tr("Se&nd"))),
      m_clip(new QPushButton(tr("Try a cli&p, or drop one here…"))),
      m_newChat(new QPushButton(tr("Ne&w Chat")))
{
    m_hint->setAlignment(Qt::AlignCenter);
    m_legend->hide();
    m_newChat->hide();
    m_columns->addWidget(m_hint);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(m_columns, 1);
    layout->addWidget(m_legend);
    layout->addLayout(createPromptRow());
    setFocusProxy(m_prompt);

    connect(&session, &CompareSession::speakersChanged, this, &TryTab::showSpeakers);
    connect(&session, &CompareSession::comparisonChanged, this, [this] {
        offerInputs(!m_session.comparison()->takesClips, m_session.comparison()->takesClips);
    });
    connect(&form, &CompareForm::sourcesChanged, this, [this] { offerInputs(true, true); });
    connect(&session, &CompareSession::asked, this, [this](const QString& prompt) {
        if (m_prompt->text().trimmed() == prompt) { // a prompt that was refused stays, to be mended
            m_prompt->clear();
        }
        m_goesOn = true;
        for (AnswerColumn* column : m_answers) {
            column->addPrompt(prompt);
        }
    });
    connect(
        &session, &CompareSession::answered, this,
        [this](size_t model, const Generation& soFar) { m_answers.at(model)->showAnswer(soFar); });
}

QLayout* TryTab::createPromptRow()
{
    m_prompt->setObjectName("prompt");
    m_prompt->setAcceptDrops(false);
    m_prompt->setMaxLength(std::numeric_limits<int>::max()); // Qt would cut a pasted text silently
    m_prompt->setPlaceholderText(tr("Type a prompt and press Enter"));
    explain(m_prompt, m_prompt->placeholderText(), tr("Every model answers it"));
    m_clip->setToolTip(tr("Every model answers it"));
    m_newChat->setObjectName("newChat");
    m_newChat->setToolTip(tr("Let the models forget what has been said"));
    auto* row = new QHBoxLayout;
    row->addWidget(m_prompt, 1);
    for (QPushButton* button : {m_send, m_clip, m_newChat}) {
        row->addWidget(button);
        connect(&m_session, &CompareSession::started, button,
                [button] { button->setEnabled(false); });
        connect(&m_session, &CompareSession::finished, button,
                [button] { button->setEnabled(true); });
    }
    connect(m_prompt, &QLineEdit::returnPressed, this, &TryTab::send);
    connect(m_send, &QPushButton::clicked, this, &TryTab::send);
    connect(m_clip, &QPushButton::clicked, this, [this] {
        if (const QString file = QFileDialog::getOpenFileName(this, tr("Try a sample"));
            !file.isEmpty()) {
            askAbout(toPath(file));
        }
    });
    connect(m_newChat, &QPushButton::clicked, this, [this] {
        m_goesOn = false;
        std::ranges::for_each(m_answers, &AnswerColumn::clear);
    });
    return row;
}

void TryTab::send()
{
    if (const QString text = m_prompt->text().trimmed(); !text.isEmpty()) {
        m_session.ask(m_form.request(), text.toStdString(), {}, m_goesOn);
    }
}

void TryTab::askAbout(const fs::path& clip)
{
    m_session.ask(m_form.request(), {}, clip, false);
}

void TryTab::offerInputs(bool text, bool clips)
{
    m_prompt->setVisible(text);
    m_send->setVisible(text);
    m_clip->setVisible(clips);
}

void TryTab::showSpeakers(const std::vector<std::string>& labels, bool takesClips, bool chats)
{
    qDeleteAll(std::exchange(m_answers, {}));
    for (const std::string& label : labels) {
        const bool isReference = m_answers.empty() && labels.size() > 1;
        m_columns->addWidget(
            m_answers.emplace_back(new AnswerColumn(toQString(label), isReference)), 1);
    }
    m_hint->hide();
    m_legend->setVisible(labels.size() > 1);
    m_newChat->setVisible(chats);
    offerInputs(!takesClips, takesClips);
}

} // namespace bitpress::ui
