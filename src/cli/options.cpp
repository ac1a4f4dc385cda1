#include "cli/options.h"

#include "cli/reference.h"
#include "engine/python/optional_runtimes.h"
#include "engine/recipe/presets.h"

namespace bitpress::cli {
namespace {

void addOpeningOptions(CLI::App& command, OpenOptions& opening)
{
    command.option_defaults()->group("Opening the model");
    command.add_option("--architecture", opening.architecture,
                       "For bare weights: a torchvision or timm name, or file.py:function");
    command.add_option("--weights", opening.weights,
                       "Which of a checkpoint's sets of weights: ema, or a name from inspect");
    command.add_flag("--allow-unexpected", opening.allowUnexpected,
                     "Leave out weights that the architecture has no place for");
    command.add_flag("--trust-code", opening.trustCode,
                     "Run the Python code that a model's folder brings with it or names, or that a "
                     "recipe names");
}

void addSampleOptions(CLI::App& command, Arguments& arguments)
{
    command.option_defaults()->group("Reading the samples");
    command.add_option("--text-column", arguments.textColumn, "By title, or by number from 1");
    command.add_option("--pair-column", arguments.pairColumn, "The second text of a pair, or none");
    command.add_option("--label-column", arguments.labelColumn,
                       "The labels, or none; A,B,... for several targets");
    command
        .add_option("--label", arguments.labels,
                    "LABEL=CLASS: which of the model's classes a label means; may be repeated")
        ->allow_extra_args(false);
    command.add_option("--numbering", arguments.numbering,
                       "How labels that are numbers count: from-0, from-1, sorted or names");
    command
        .add_option("--columns", arguments.columns,
                    "A,B,...: the titles of a table's columns, in the model's order")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_option("--encoding", arguments.encoding,
                       "Of text that is not UTF-8, such as windows-1252");
    command.add_option(
        "--preprocessing", arguments.preprocessing,
        "For a model that does not say: imagenet, yolo, plain, or the steps as JSON");
    std::string known = "What the model's outputs mean, if its card does not say";
    for (const auto& [name, task] : tasks()) {
        known += "\n" + name + ": " + task->info().title.text();
    }
    command.add_option("--task", arguments.task, known);
    command.add_option("--prefix", arguments.prefix,
                       "The text that goes before each source of a translation, or none");
    command.add_option("--images", arguments.images,
                       "The folder of a COCO file's photos, if it is not beside the file");
    command.add_option("--metric", arguments.metric,
                       "FILE.py:FUNCTION: score the outputs with your own Python function");
    command.add_option("--image-bits", arguments.imageBits, "How many bits of 16 the camera fills")
        ->check(CLI::Range(8, 16));
    command.add_option("--max-length", arguments.maxLength, "The most tokens in a text")
        ->check(CLI::Range(2, 1'000'000));
}

void addPlanOptions(CLI::App& command, Arguments& arguments, bool withPresets)
{
    std::string recipes = "A recipe as a file or as JSON text";
    for (const auto& [name, integration] : integrations()) {
        recipes += ", or a compression configuration of " + name + "'s (" +
                   integration->info().recipeEndings.at(0) + ")";
    }
    CLI::Option* recipe = command.add_option("--recipe", arguments.recipe, recipes);
    if (withPresets) {
        std::string help = "A recipe for a usual goal";
        for (const Preset& preset : presets()) {
            help += "\n" + preset.name + ": " + preset.purpose.text();
        }
        command.add_option("--preset", arguments.preset, help)->excludes(recipe);
    }
    std::string formats = "Where the model will run. The first is the default, unless the model's "
                          "own runtime needs another";
    for (const auto& [name, backend] : backends()) {
        formats += "\n" + name + ": " + backend->info().title.text();
    }
    command.add_option("--format", arguments.format, formats);
}

void addBudgetOptions(CLI::App& command, Arguments& arguments)
{
    CLI::Option* drop =
        command
            .add_option("--max-drop", arguments.maxDrop,
                        "Points of accuracy to spare. Percent for perplexity and action error")
            ->check(CLI::Range(0.0, 1000.0));
    CLI::Option* minimize =
        command.add_option("--minimize", arguments.minimize, "size (the default) or latency");
    command
        .add_option("--max-size", arguments.maxMegabytes,
                    "Find the most accurate within so many MB")
        ->check(CLI::Range(1e-6, 1e6))
        ->excludes(drop, minimize);
}

void addComparisonOptions(CLI::App& command, Arguments& arguments)
{
    command
        .add_option("--report", arguments.reports,
                    "Write a report: FILE.html, .pdf, .csv or .json; may be repeated")
        ->allow_extra_args(false);
    command.add_flag("--overwrite", arguments.overwrite, "Replace the reports that are there");
    command.add_option("--batch-size", arguments.timedBatchSize, "Of the timed calls (default: 1)")
        ->check(CLI::Range(1, 4096));
    command
        .add_option("--worst", arguments.worstSampleCount,
                    "How many samples to list, the worst disagreement first; 0 keeps your samples "
                    "out of the reports (default: 12)")
        ->check(CLI::Range(0, 1000));
}

void addDeviceOptions(CLI::App& command, Arguments& arguments)
{
    command.option_defaults()->group("Running on another machine");
    CLI::Option* device =
        command.add_option("--device", arguments.device,
                           "ssh://[USER@]HOST[:PORT][/PYTHON][?provider=NAME&threads=N]: run and "
                           "time the files there");
    command
        .add_flag("--send-samples", arguments.sendSamples,
                  "Let the device have your samples, in place of made-up inputs")
        ->needs(device);
}

void addGenerationOptions(CLI::App& command, Arguments& arguments)
{
    GenerationOptions& options = arguments.generation;
    CLI::Option* prompt = command.add_option("--prompt", arguments.prompt,
                                             "The text to answer, continue or translate");
    command
        .add_option("--input", arguments.input,
                    "A clip to transcribe, a text file, or a chat's messages as .json")
        ->excludes(prompt);
    command
        .add_option("--max-new-tokens", options.mostNewTokens,
                    "Stop after so many tokens (default: 256, and no limit for a clip)")
        ->check(CLI::Range(1, 1'000'000));
    CLI::Option* system =
        command.add_option("--system", arguments.system, "A chat's system message");
    command.add_flag("--raw", arguments.raw, "Give the prompt as it is, without the chat template")
        ->excludes(system);
    command.add_option("--language", options.language,
                       "A clip's language, such as de (default: the model tells it)");
    command
        .add_option("--temperature", options.temperature,
                    "Sample the tokens; 0, the default, takes the likeliest")
        ->check(CLI::Range(0.0, 100.0));
    command.add_option("--top-p", options.topP, "Sample only from this much of the probability")
        ->check(CLI::Range(1e-6, 1.0));
    command.add_option("--seed", options.seed, "Of the sampling (default: 0)");
}

} // namespace

void defineCommands(CLI::App& app, Invocation& invocation)
{
    Arguments& arguments = invocation.arguments;
    app.add_option("--threads", invocation.threads,
                   "Threads to compute with (default: one for each core)")
        ->check(CLI::Range(1, 1024));
    app.add_option("--python", invocation.python,
                   "The Python, or its environment's folder, that builds models");
    app.add_flag("--json", arguments.json, "Print the result as one JSON object");
    app.add_flag("--verbose", invocation.verbose, "Print tracebacks and libraries' own errors");

    const std::string models =
        "A checkpoint, an ONNX file, a model's folder, hf:OWNER/NAME or file.py:function";
    const std::string samples =
        "a folder of images or clips, a table, text, a COCO or SQuAD file, or arrays";
    const std::string noCompile = "Simulate an int8 .pt2 rather than wait for torch.compile";
    const auto add = [&](const std::string& name, const std::string& purpose,
                         const decltype(Invocation::command)& run, const char* operand,
                         const std::string& operandHelp) {
        CLI::App* command = app.add_subcommand(name, purpose)->fallthrough();
        command->callback([&invocation, run] { invocation.command = run; });
        if (operand != nullptr) {
            command->add_option(operand, arguments.model, operandHelp)->required();
        }
        command->footer(
            "Every command also takes --threads N, --python PATH, --json and --verbose.");
        return command;
    };

    CLI::App& inspect = *add("inspect", "List a model's inputs, modules and tensors", runInspect,
                             "MODEL", models + ", or a bundle");
    inspect.add_flag("--suggest", arguments.suggest,
                     "Find the architectures that bare weights fit");

    CLI::App& compress = *add("compress", "Export a bundle that keeps to a budget of accuracy",
                              runCompress, "MODEL", models);
    CLI::Option* output =
        compress.add_option("-o,--output", arguments.output, "The bundle's folder");
    compress
        .add_flag("--in-place", arguments.inPlace,
                  "Add a text classifier's ONNX files to its own folder")
        ->excludes(output);

    compress.add_option("--max-drop", arguments.exportBudget,
                        "Points of accuracy to spare, or none (default: 1; 3 for the smallest "
                        "presets, and 10 for a recipe)");

    CLI::App& sensitivity = *add("sensitivity", "Score how much each layer hurts, and say why",
                                 runSensitivity, "MODEL", models);
    CLI::App& search = *add("search", "Find, export and confirm the best model for a budget",
                            runSearch, "MODEL", models);
    search.add_option("-o,--output", arguments.output, "The winner's bundle")->required();
    addBudgetOptions(search, arguments);
    search.add_flag("--prune", arguments.prune, "Also try removing the least important channels");
    for (CLI::App* command : {&compress, &sensitivity, &search}) {
        addPlanOptions(*command, arguments, command != &search);
        command
            ->add_option("--calibration", arguments.calibration,
                         "Samples to calibrate on: " + samples)
            ->required(command != &compress);
    }
    for (CLI::App* command : {&compress, &search}) {
        command->add_option("--evaluation", arguments.evaluation,
                            "Samples to measure accuracy and latency on");
        command->add_option("--time-budget", arguments.timeBudget,
                            "Minutes that learning may take, or 0 for none (default: 10)");
        command->add_flag("--hold-out", arguments.holdOut,
                          "Evaluate on a part of the calibration samples that is kept apart");
        command->add_flag("--overwrite", arguments.overwrite, "Replace the bundle that is there");
        command->add_flag("--keep-samples", arguments.keepSamples,
                          "Let the bundle's probe hold a few of your samples");
        command->add_flag("--no-compile", arguments.noCompile, noCompile);
    }

    CLI::App& evaluate = *add("evaluate", "Measure the task's metrics and the latency", runEvaluate,
                              "MODEL_OR_BUNDLE", models + ", or a bundle");
    CLI::App& compare =
        *add("compare", "Measure several models on the same samples", runCompare, nullptr, "");
    compare
        .add_option("MODEL_OR_BUNDLE", arguments.models,
                    "Models, ONNX files or bundles; the first is the reference")
        ->required();
    addComparisonOptions(compare, arguments);
    for (CLI::App* command : {&evaluate, &compare}) {
        command->add_option("--evaluation", arguments.evaluation, "Samples: " + samples)
            ->required();
        command->add_option("--recipe", arguments.recipe,
                            "A recipe, for its \"data\" and batch size");
        command->add_flag("--no-compile", arguments.noCompile, noCompile);
    }

    CLI::App& generate = *add("generate", "Let a model chat, translate or transcribe", runGenerate,
                              "MODEL_OR_BUNDLE", "A model's folder, hf:OWNER/NAME, or a bundle");
    addGenerationOptions(generate, arguments);

    for (CLI::App* command :
         {&inspect, &compress, &sensitivity, &search, &evaluate, &compare, &generate}) {
        addOpeningOptions(*command, arguments.opening);
    }
    for (CLI::App* command : {&compress, &search, &evaluate, &compare}) {
        command->option_defaults()->group("Judging a policy");
        command
            ->add_option("--control-rate", arguments.controlRate,
                         "Judge the worst latency against this many calls a second")
            ->check(CLI::Range(0.001, 100'000.0));
        addSampleOptions(*command, arguments);
    }
    addSampleOptions(sensitivity, arguments);

    CLI::App& verify = *add("verify", "Check that a bundle is whole and runs as it did at export",
                            runVerify, "BUNDLE", "The bundle's folder");
    for (CLI::App* command : {&compress, &search, &evaluate, &compare, &verify}) {
        addDeviceOptions(*command, arguments);
    }
    add("check-python", "Show what the Python can do for Bitpress, and what to install",
        runCheckPython, nullptr, "");
    for (const OptionalRuntime* runtime : OptionalRuntime::all()) {
        add("install-" + runtime->id,
            "Install " + runtime->title + ", for " + runtime->extension +
                " files, in an environment of its own",
            std::bind_front(runInstall, *runtime), nullptr, "");
    }

    const auto printing = [](const std::string& text) { return Outcome{text, {{"text", text}}}; };
    add(
        "completion", "Print the script with which a shell completes these commands",
        [&app, printing](const Arguments& given, const Job&) {
            return printing(completionScript(app, given.model));
        },
        "SHELL", "bash, zsh or fish");
    add(
        "man-page", "Print the man page",
        [&app, printing](const Arguments&, const Job&) { return printing(manPage(app)); }, nullptr,
        "");
}

} // namespace bitpress::cli
