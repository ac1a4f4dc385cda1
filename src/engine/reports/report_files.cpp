#include "engine/reports/report_files.h"

#include "engine/core/helpers.h"
#include "engine/core/paths.h"
#include "engine/core/scratch_folder.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

std::string pdfOf(const std::string& html, const Job& job)
{
    const ScratchFolder scratch;
    const fs::path page = scratch.path() / "report.html";
    const fs::path printed = scratch.path() / "report.pdf";
    writeFile(page, html);
    runHelper("pdf-printer", {page.string(), printed.string()}, msg("The PDF could not be printed"),
              job);
    return readFile(printed);
}

} // namespace

void requireReportPlace(const fs::path& file, bool overwrite)
{
    static const std::set<std::string> endings{".html", ".htm", ".pdf", ".csv", ".json"};
    if (!endings.contains(extensionOf(file))) {
        throw inputError(msg("The name %1 does not say what kind of report to write.").with(file),
                         msg("End it in .html, .pdf, .csv or .json."));
    }
    if (const fs::path folder = fs::absolute(file).parent_path(); !fs::is_directory(folder)) {
        throw inputError(msg("The report's folder %1 does not exist.").with(folder),
                         msg("Create it, or choose another place."));
    }
    if (fs::exists(file) && (!overwrite || fs::is_directory(file))) {
        throw inputError(
            msg("%1 exists already.").with(file),
            msg("Choose another name, or replace the file%s.").pointingTo("overwrite"));
    }
}

void writeReport(const Comparison& comparison, const fs::path& file,
                 const Message::Language& language, const Job& job)
{
    requireReportPlace(file, true);
    requireNotAnInput(file, comparison.inputs);
    job.begin(msg("Writing %1").with(file.filename()));
    const std::string ending = extensionOf(file);
    if (ending == ".json") {
        replaceFile(file, prettyJson(toJson(comparison)));
    } else if (ending == ".csv") {
        replaceFile(file, csvOf(comparison));
    } else {
        const std::string html = htmlOf(comparison, language);
        replaceFile(file, ending == ".pdf" ? pdfOf(html, job) : html);
    }
}

} // namespace bitpress
