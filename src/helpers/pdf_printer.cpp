// pdf-printer REPORT.html REPORT.pdf prints a report, and answers "done". It is a program of its
// own so that the engine and the command line need no Qt.

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QGuiApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextDocument>

#include <iostream>

namespace {

constexpr int dotsPerInch = 96; // so that the page's pixels mean what they do in a browser
constexpr int plotSharpness = 3;

/// A document that loads only embedded data: URLs.
class Page : public QTextDocument {
protected:
    QVariant loadResource(int /*type*/, const QUrl& name) override
    {
        const QByteArray address = name.toEncoded();
        if (!address.startsWith("data:")) {
            return {};
        }
        const QByteArray bytes = QByteArray::fromBase64(address.mid(address.indexOf(',') + 1));
        if (!address.startsWith("data:image/svg")) {
            return QImage::fromData(bytes);
        }
        QSvgRenderer plot(bytes);
        QImage image(plot.defaultSize() * plotSharpness, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        plot.render(&painter);
        painter.end();
        return image;
    }
};

void print(Page& page, QPdfWriter& writer)
{
    const QSizeF size = writer.pageLayout().paintRectPixels(dotsPerInch).size();
    page.documentLayout()->setPaintDevice(&writer);
    page.setPageSize(size);
    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    for (int number = 0; number < page.pageCount(); ++number) {
        if (number > 0) {
            writer.newPage();
        }
        const QPointF corner(0, number * size.height());
        painter.setTransform(QTransform::fromTranslate(0, -corner.y()));
        page.drawContents(&painter, {corner, size});
    }
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    QFile source(QGuiApplication::arguments().value(1));
    QFile target(QGuiApplication::arguments().value(2));
    if (!source.open(QIODevice::ReadOnly) || !target.open(QIODevice::WriteOnly)) {
        std::cerr << "usage: pdf-printer REPORT.html REPORT.pdf\n";
        return 1;
    }
    Page page;
    page.setDefaultFont(QFont("sans-serif", 8));
    page.setHtml(QString::fromUtf8(source.readAll()));

    QPdfWriter writer(&target);
    writer.setCreator("Bitpress");
    writer.setTitle(page.metaInformation(QTextDocument::DocumentTitle));
    writer.setResolution(dotsPerInch);
    writer.setPageLayout({QPageSize(QPageSize::A4),
                          QPageLayout::Landscape,
                          {12, 12, 12, 12},
                          QPageLayout::Millimeter});
    print(page, writer);
    if (!target.flush() || target.error() != QFile::NoError) {
        std::cerr << target.errorString().toStdString() << '\n';
        return 1;
    }
    std::cout << "done\n";
    return 0;
}
