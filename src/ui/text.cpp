#include "ui/text.h"

#include "engine/analysis/sensitivity.h"
#include "ui/theme.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QLabel>
#include <QLocale>
#include <QTextDocument>

#include <cmath>

namespace bitpress::ui {

QString translated(const Message& message)
{
    return toQString(message.text([](const char* id) { return qtTrId(id).toStdString(); }));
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

QLabel* noticeLabel(const QString& text, const QColor& colour)
{
    QLabel* label = plainLabel(text);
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
    return 100 * std::pow(10, -sqnr / 20);
}

QString harmOf(const Sensitivity& layer)
{
    const auto percent = [](double score) {
        return QLocale().toString(errorPercent(sqnrOfScore(score)), 'f', 2);
    };
    return QCoreApplication::translate(
               "Sensitivity", "Alone it moves the outputs by %1% (weights %2%, activations %3%).")
        .arg(percent(layer.score), percent(layer.weights), percent(layer.activations));
}

} // namespace bitpress::ui
