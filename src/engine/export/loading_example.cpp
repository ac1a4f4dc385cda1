#include "engine/export/loading_example.h"

#include "engine/core/installation.h"
#include "engine/core/text.h"
#include "engine/data/image_dataset.h"

#include <nlohmann/json.hpp>

#include <format>

namespace bitpress {
namespace {

std::string inputKindOf(const InputSpec& inputSpec)
{
    const Signature& signature = inputSpec.signature;
    if (inputSpec.takesText() && !inputSpec.sidecars.tokenizer.empty()) {
        return "text";
    }
    if (inputSpec.takesSound()) {
        return "clip";
    }
    if (takesOneImage(signature)) {
        return inputSpec.card.preprocessing ? "photo" : "arrays";
    }
    const InputPort& port = signature.inputs.at(0);
    const bool takesRows =
        signature.inputs.size() == 1 && port.batched && !port.axes.empty() &&
        std::all_of(port.axes.begin() + 1, port.axes.end(), std::mem_fn(&Axis::isFixed));
    return takesRows ? "rows" : "arrays";
}

/// What the script needs beyond the card. It holds numbers and our own names, and no user's text.
Json factsOf(const InputSpec& inputSpec)
{
    Json facts{{"read_outputs", inputSpec.task.readOutputs},
               {"classes", inputSpec.task.categoryCount},
               {"boxes", choiceName(boxLayouts(), inputSpec.task.boxes)}};
    if (inputSpec.task.annotation() != AnnotationKind::Boxes) {
        facts = Json::object();
    }
    if (isChannelsLast(inputSpec.signature.inputs.at(0))) {
        facts["channels_last"] = 1;
    }
    for (const InputPort& port : inputSpec.signature.inputs) {
        Shape least;
        Shape most;
        for (const Axis& axis : port.axes) {
            least.push_back(axis.min);
            most.push_back(axis.max == Axis().max ? -1 : axis.max);
        }
        facts["batched"].push_back(port.batched ? 1 : 0);
        facts["least_sizes"].push_back(least);
        facts["most_sizes"].push_back(most);
    }
    return facts;
}

/// A script's docstring, its imports and the rest.
struct Script {
    std::string docstring;
    std::set<std::string> imports;
    std::string body;

    void append(const std::string& text)
    {
        const std::string quotes = R"(""")";
        const size_t end = text.starts_with(quotes) ? text.find(quotes, quotes.size()) : 0;
        if (end > 0) {
            docstring += trimmed(text.substr(quotes.size(), end - quotes.size())) + "\n\n";
        }
        std::string rest;
        for (const std::string& line :
             split(text.substr(end > 0 ? end + quotes.size() : 0), '\n')) {
            if (line.starts_with("import ") || line.starts_with("from ")) {
                imports.insert(line);
            } else {
                rest += line + "\n";
            }
        }
        body += "\n\n" + trimmed(rest) + "\n";
    }

    /// The whole script, which ends by calling `main` with these arguments.
    std::string calling(const std::string& arguments) const
    {
        std::vector<std::string> lines(imports.begin(), imports.end());
        std::ranges::stable_partition(
            lines, [](const std::string& line) { return line.starts_with("import "); });
        return std::format("\"\"\"{}\n\"\"\"\n\n{}\n{}\n\nif __name__ == \"__main__\":\n"
                           "    main({})\n",
                           trimmed(docstring), join(lines, "\n"), body, arguments);
    }
};

} // namespace

std::string loadingExampleFor(const Backend& backend, const InputSpec& inputSpec)
{
    const fs::path folder = resourceFolder() / "loaders";
    const fs::path answer = folder / "answers" / (inputSpec.task.kind->info().name + ".py");
    Script script;
    script.append(readFile(folder / "inputs" / (inputKindOf(inputSpec) + ".py")));
    script.append(backend.loadingExample());
    script.append(readFile(fs::exists(answer) ? answer : folder / "answers" / "other.py"));
    script.append(readFile(folder / "running.py"));
    return script.calling("load, prepare, answer, " + factsOf(inputSpec).dump());
}

std::string generatingExampleFor(const Backend& backend)
{
    const fs::path folder = resourceFolder() / "loaders" / "generating";
    if (const fs::path own = folder / (backend.info().name + ".py"); fs::exists(own)) {
        return readFile(own); // its runtime decodes by itself
    }
    Script script;
    script.append(readFile(folder / "talking.py"));
    script.append(readFile(folder / "decoding.py"));
    script.append(readFile(folder / (backend.info().name + "_steps.py")));
    return script.calling("load, Decoder");
}

} // namespace bitpress
