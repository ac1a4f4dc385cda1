#include "ui/preferences.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QSettings>
#include <QTranslator>

namespace bitpress::ui {
namespace {

constexpr QLatin1StringView themeKey("theme");
constexpr QLatin1StringView languageKey("language");
constexpr QLatin1StringView threadsKey("threads");

/// The first of the user's languages that Bitpress has.
QString systemLanguage()
{
    for (const QString& wanted : QLocale::system().uiLanguages()) {
        for (const QString& offered : languages()) {
            const QLocale first(wanted);
            const QLocale second(offered);
            if (first.language() == second.language() && first.script() == second.script()) {
                return offered;
            }
        }
    }
    return languages().front();
}

} // namespace

Preferences Preferences::load()
{
    const QSettings settings;
    return {static_cast<theme::Mode>(std::clamp(settings.value(themeKey).toInt(), 0, 2)),
            settings.value(languageKey).toString(),
            std::clamp(settings.value(threadsKey).toInt(), 0, 1024)};
}

void Preferences::save() const
{
    QSettings settings;
    settings.setValue(themeKey, static_cast<int>(theme));
    settings.setValue(languageKey, language);
    settings.setValue(threadsKey, threads);
}

QStringList languages()
{
    return {QStringLiteral("en"), QStringLiteral("de"), QStringLiteral("zh_CN")};
}

void installLanguage(const QString& name)
{
    QCoreApplication* application = QCoreApplication::instance();
    qDeleteAll(application->findChildren<QTranslator*>());
    QLocale::setDefault(name.isEmpty() ? QLocale::system() : QLocale(name));
    const QString language = name.isEmpty() ? systemLanguage() : name;
    for (const QString& stem :
         {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + QStringLiteral("/qtbase_"),
          QStringLiteral(":/i18n/bitpress_")}) {
        auto* translator = new QTranslator(application);
        if (translator->load(stem + language)) {
            QCoreApplication::installTranslator(translator);
        }
    }
}

} // namespace bitpress::ui
