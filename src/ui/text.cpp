#include "ui/text.h"

#include "engine/analysis/sensitivity.h"
#include "engine/metrics/intervals.h"
#include "ui/setting_places.h"
#include "ui/theme.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QLabel>
#include <QLocale>
#include <QTextDocument>

namespace bitpress::ui {

Message::Language windowLanguage()
{
    return {[](const char* id, int64_t count) {
                // Plural rules look at no more than the last digits, and Qt takes an int.
                const int64_t small = count > 1'000'000 ? 1'000'000 + (count % 1'000'000) : count;
                return qtTrId(id, static_cast<int>(small)).toStdString();
            },
            QLocale().decimalPoint().toStdString(),
            [](const Setting& setting) { return placeOf(setting).title.toStdString(); }};
}

QString translated(const Message& message)
{
    return toQString(message.text(windowLanguage()));
}

QString toQString(const Figure& figure)
{
    return translated(Message::verbatim(figure));
}

QString toQString(const std::string& text)
{
    return QString::fromStdString(text);
}

QString toQString(const std::filesystem::path& path)
{
    return QString::fromStdString(path.string());
}

std::filesystem::path toPath(const QString& text)
{
    return QFile::encodeName(text).toStdString();
}

std::filesystem::path typedPath(const QString& text)
{
    QString path = text.trimmed();
    if (path.size() > 1 && path.front() == path.back() &&
        (path.front() == u'"' || path.front() == u'\'')) {
        path = path.sliced(1, path.size() - 2);
    }
    if (path.startsWith(u"~/")) {
        path.replace(0, 1, QDir::homePath());
    }
    return toPath(path.isEmpty() ? path : QDir::cleanPath(QDir(path).absolutePath()));
}

QString hubSource(const QString& name)
{
    static const QRegularExpression prefix(QStringLiteral(R"(^(hf:|(https://)?huggingface\.co/))"));
    return QStringLiteral("hf:") + name.trimmed().remove(prefix);
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setText(text);
    return label;
}

QLabel* hintLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    theme::subdue(label);
    return label;
}

void explain(QWidget* control, const QString& name, const QString& toolTip)
{
    control->setAccessibleName(name);
    control->setToolTip(plainToolTip(toolTip));
}

QLabel* noticeLabel(const QString& text, const QColor& colour)
{
    QLabel* label = plainLabel(text);
    label->setMinimumWidth(1); // or one long path would widen the panel beyond its edge
    label->setStyleSheet(
        QStringLiteral("background: %1; border-left: 3px solid %2; padding: 3px;")
            .arg(theme::withAlpha(colour, 30).name(QColor::HexArgb), colour.name()));
    return label;
}

QLabel* noticeLabel(const Notice& notice)
{
    return noticeLabel(translated(notice.text),
                       notice.level == Notice::Level::Warning ? theme::orange : theme::blue);
}

double errorPercent(double sqnr)
{
    return 100 * relativeError(sqnr);
}

QString sensitivityTextOf(const Sensitivity& layer)
{
    const auto percent = [](double score) {
        return QLocale().toString(errorPercent(sqnrOfScore(score)), 'f', 2);
    };
    return QCoreApplication::translate(
               "Sensitivity", "Alone it moves the outputs by %1% (weights %2%, activations %3%).")
        .arg(percent(layer.score), percent(layer.weights), percent(layer.activations));
}

} // namespace bitpress::ui
