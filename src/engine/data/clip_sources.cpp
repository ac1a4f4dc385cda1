#include "engine/core/text.h"
#include "engine/data/class_folders.h"
#include "engine/data/clip_dataset.h"
#include "engine/data/label_columns.h"
#include "engine/data/sound.h"

#include <algorithm>

namespace bitpress {
namespace {

const std::vector<std::string> transcriptTitles{
    "text", "transcript", "transcription", "sentence", "normalizedtext", "wrd", "rawtranscription"};

bool transcribes(const InputSpec& inputSpec)
{
    return inputSpec.task.annotation() == AnnotationKind::Transcript;
}

bool namesClip(const std::string& cell)
{
    return hasSoundEnding(cell);
}

Records readClipRecords(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    if (extensionOf(path).find("json") != std::string::npos) {
        return Records::fromJson(path, inputSpec.settings.encoding);
    }
    std::vector<std::string> titles{"path", "file", "filename", "audio", "label"};
    titles.insert(titles.end(), transcriptTitles.begin(), transcriptTitles.end());
    std::vector<TableRow> rows = readRows(path, inputSpec.settings.encoding, job);
    if (!rows.empty() && std::ranges::any_of(rows[0].cells, namesClip)) { // there is no header
        Records records{.path = path, .rows = std::move(rows)};
        while (records.columns.size() < records.rows[0].cells.size()) {
            records.columns.push_back(std::to_string(records.columns.size() + 1));
        }
        return records;
    }
    return Records::fromTable(path, std::move(rows), titles);
}

std::vector<size_t> columnsToLearnFrom(const Records& records, size_t file,
                                       const SourceRequest& request)
{
    const InputSpec& inputSpec = request.inputSpec;
    std::vector<size_t> columns = labelColumnsOf(records, inputSpec);
    if (!inputSpec.settings.labelColumn.empty()) {
        return columns;
    }
    if (const auto titled = records.columnTitled(transcriptTitles);
        titled && transcribes(inputSpec)) {
        return {*titled};
    }
    if (columns.empty() && !records.hasHeader && records.columns.size() == 2) {
        return {1 - file};
    }
    if (columns.empty() && records.columns.size() > 1) {
        request.job.warn(
            msg("%1 has no column headed \"%2\", so its clips count as unlabelled.")
                .with(request.path.filename(), transcribes(inputSpec) ? "text" : "label"));
    }
    return columns;
}

/// Finds each clip's transcript in NAME.txt beside it, or in a line of LibriSpeech's *.trans.txt.
void findTranscripts(std::vector<Clip>& clips, const std::vector<fs::path>& texts,
                     const SourceRequest& request)
{
    const auto keyOf = [](fs::path file) { return file.replace_extension(); };
    std::map<fs::path, Clip*> byName;
    for (Clip& clip : clips) {
        byName[keyOf(clip.file)] = &clip;
    }
    const std::string& encoding = request.inputSpec.settings.encoding;
    for (const fs::path& file : texts) {
        request.job.checkStop();
        if (const auto own = byName.find(keyOf(file)); own != byName.end()) {
            own->second->transcript = fs::file_size(file) > 0 ? readTextFile(file, encoding) : "";
        } else if (file.string().ends_with(".trans.txt")) {
            for (const std::string& line : split(readTextFile(file, encoding), '\n')) {
                const std::string name = line.substr(0, line.find(' '));
                if (const auto named = byName.find(file.parent_path() / name);
                    named != byName.end()) {
                    named->second->transcript = line.substr(name.size());
                }
            }
        }
    }
    const auto lacking =
        std::ranges::count_if(clips, [](const Clip& clip) { return !clip.transcript; });
    if (lacking > 0 && lacking < std::ssize(clips)) {
        request.job.warn(msg("Clips in %1 that have no transcript, and are not scored: %2 of %3.")
                             .with(request.path, lacking, clips.size()));
    }
}

} // namespace

std::unique_ptr<Dataset> openClipList(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    const Records records = readClipRecords(request);
    layout.columns = records.columns;
    const std::vector<std::string> first =
        records.rows.empty() ? std::vector<std::string>() : records.rows[0].cells;
    const size_t file = std::ranges::find_if(first, namesClip) - first.begin();
    if (file == first.size()) {
        throw inputError(msg("%1 lists no sound file.").with(path), whatToGive(inputSpec));
    }
    const std::vector<size_t> labels = columnsToLearnFrom(records, file, request);
    layout.labelColumn = labels.empty() ? "" : records.columns[labels[0]];
    std::error_code ignored;
    const fs::path ofCommonVoice = path.parent_path() / "clips";
    const fs::path folder =
        fs::exists(ofCommonVoice / first[file], ignored) ? ofCommonVoice : path.parent_path();
    std::vector<Clip> clips;
    for (const TableRow& row : records.rows) {
        job.checkStop();
        clips.push_back({listedFile(row.cell(file), folder, records.placeOf(row))});
        if (transcribes(inputSpec) && !labels.empty()) {
            clips.back().transcript = row.cell(labels[0]);
        }
    }
    return std::make_unique<ClipDataset>(
        std::move(clips), transcribes(inputSpec) ? Labels() : labelsIn(records, labels, request),
        inputSpec, job);
}

std::unique_ptr<Dataset> openClipFolder(const SourceRequest& request)
{
    const auto& [path, inputSpec, job, layout] = request;
    if (!inputSpec.takesSound()) {
        throw inputError(
            msg("%1 holds no arrays, and the model takes neither images nor sound: its "
                "inputs are %2.")
                .with(path, describeInputs(inputSpec.signature)),
            msg("Give the samples as an .npz file with an array for each input. If it "
                "takes sound, give its card the key \"audio\"."));
    }
    for (const char* name : {"metadata.csv", "metadata.jsonl"}) { // as the datasets library has it
        if (const fs::path list = path / name; fs::is_regular_file(list)) {
            return openClipList({list, inputSpec, job, layout});
        }
    }
    std::vector<fs::path> files;
    std::vector<fs::path> texts;
    std::vector<std::string> others;
    for (const fs::path& file : filesBelow(path, job)) {
        if (hasSoundEnding(file) || extensionOf(file) == ".txt") {
            (hasSoundEnding(file) ? files : texts).push_back(file);
        } else {
            others.push_back(file.filename().string());
        }
    }
    if (!others.empty()) {
        job.note(msg("These files in %1 are not clips of a kind that Bitpress reads, and are left "
                     "out: %2.")
                     .with(path, joinSome(others)));
    }
    std::vector<Clip> clips(files.size());
    std::ranges::transform(files, clips.begin(), [](const fs::path& file) { return Clip{file}; });
    if (transcribes(inputSpec) &&
        toLower(inputSpec.settings.labelColumn) != DataSettings::noColumn) {
        findTranscripts(clips, texts, request);
    }
    return std::make_unique<ClipDataset>(std::move(clips), Labels{classesOfFolders(files, request)},
                                         inputSpec, job);
}

} // namespace bitpress
