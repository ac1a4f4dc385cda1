#include "ui/compare/answer_column.h"

#include "engine/core/text.h"
#include "engine/export/summary.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QLabel>
#include <QScrollBar>
#include <QTextEdit>
#include <QVBoxLayout>

#include <cmath>

namespace bitpress::ui {
namespace {

/// A token that the reference finds this many nats less likely than its own gets the full tint.
constexpr double farthestShortfall = 2;
// Opacities. Even a near tie must be seen, since the answers part there.
constexpr double faintestTint = 55;
constexpr double strongestTint = 190;
constexpr int turnSpacing = 10; // in pixels

QTextCharFormat formatOf(const Generation::Piece& piece)
{
    QTextCharFormat format;
    if (piece.shortfall > 0) {
        const double share = std::min(piece.shortfall / farthestShortfall, 1.0);
        format.setBackground(theme::withAlpha(
            theme::orange, static_cast<int>(std::lerp(faintestTint, strongestTint, share))));
        const Message choice =
            piece.referenceChoice.empty()
                ? msg("The reference would end or break the line here. It finds that %2 times as "
                      "likely.")
                : msg("The reference would write \"%1\" here. It finds that %2 times as likely.");
        format.setToolTip(plainToolTip(translated(
            choice.with(piece.referenceChoice, formatSignificant(std::exp(piece.shortfall))))));
    }
    return format;
}

bool showsEnd(const QTextEdit& text)
{
    return text.verticalScrollBar()->value() == text.verticalScrollBar()->maximum();
}

} // namespace

AnswerColumn::AnswerColumn(const QString& title, bool isReference, QWidget* parent)
    : QWidget(parent), m_text(new QTextEdit), m_speed(hintLabel())
{
    QLabel* heading = plainLabel(isReference ? tr("%1 (reference)").arg(title) : title);
    theme::makeHeading(heading);
    for (QLabel* label : {heading, m_speed}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setWordWrap(false);
    }
    m_text->setObjectName("answerText");
    m_text->setAccessibleName(heading->text());
    m_text->setReadOnly(true);
    m_text->setAcceptDrops(false);
    m_text->document()->setDocumentMargin(turnSpacing);
    m_speed->setObjectName("answerSpeed");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(heading);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_speed);
}

void AnswerColumn::keepEndInView(bool wasAtEnd)
{
    if (wasAtEnd) {
        m_text->verticalScrollBar()->setValue(m_text->verticalScrollBar()->maximum());
    }
}

void AnswerColumn::addPrompt(const QString& prompt)
{
    QTextCursor cursor(m_text->document());
    cursor.movePosition(QTextCursor::End);
    QTextBlockFormat spaced;
    spaced.setTopMargin(turnSpacing);
    spaced.setBottomMargin(turnSpacing / 2.0);
    if (m_text->document()->isEmpty()) {
        cursor.setBlockFormat(spaced);
    } else {
        cursor.insertBlock(spaced);
    }
    QTextCharFormat asked;
    asked.setFontWeight(QFont::Bold);
    cursor.insertText(prompt, asked);
    cursor.insertBlock({}, {});
    m_shownPieces = 0;
    m_speed->clear();
    keepEndInView(true);
}

void AnswerColumn::showAnswer(const Generation& soFar)
{
    const bool wasAtEnd = showsEnd(*m_text);
    QTextCursor cursor(m_text->document());
    cursor.movePosition(QTextCursor::End);
    for (; m_shownPieces < soFar.pieces.size(); ++m_shownPieces) {
        const Generation::Piece& piece = soFar.pieces[m_shownPieces];
        const bool endsEarly = piece.text.empty() && piece.shortfall > 0;
        cursor.insertText(endsEarly ? QStringLiteral(" ∎") : toQString(piece.text),
                          formatOf(piece));
    }
    if (!soFar.whyCut().empty()) {
        QTextCharFormat remark;
        remark.setForeground(theme::subdued());
        remark.setFontItalic(true);
        cursor.insertText(u'\n' + translated(soFar.whyCut()), remark);
    }
    m_speed->setText(translated(describeAnswer(soFar.time, std::ssize(soFar.tokens))));
    keepEndInView(wasAtEnd);
}

void AnswerColumn::clear()
{
    m_text->clear();
    m_speed->clear();
}

} // namespace bitpress::ui
