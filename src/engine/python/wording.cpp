#include "engine/python/wording.h"

#include "engine/core/text.h"

#include <nlohmann/json.hpp>

#include <map>

namespace bitpress {
namespace {

struct Wording {
    Message cause;
    Message remedy;
};

const std::map<std::string, Wording>& refusals()
{
    static const Message chooseArchitecture =
        msg("Choose the architecture that the weights were trained in.");
    static const Message useOwnConfig =
        msg("Use the config.yaml that it was trained with. Checkpoints from quantization-aware "
            "training are unsupported.");
    static const Message writeFactory =
        msg("Write a function that returns the model and its example inputs, and open it as "
            "file.py:function.");
    static const std::map<std::string, Wording> all{
        {"hub_unavailable",
         {msg("The model cannot be fetched from the hub: %1"),
          msg("Check the name and the network, or open a downloaded folder.")}},
        {"unusable_model",
         {msg("The model cannot be loaded: %1"),
          msg("Check that its files are complete, or export it yourself with torch.export and "
              "open the .pt2 file.")}},
        {"unknown_task",
         {msg("%1 takes neither text, images nor sound alone, or it is an encoder-decoder without "
              "a head that Bitpress knows."),
          writeFactory}},
        {"uncaptured_cache",
         {msg("The model's key-value cache cannot be captured: %1"),
          msg("The traceback shows where. Try another release of transformers, or export the "
              "encoder and the decoder yourself.")}},
        {"bad_chat",
         {msg("The model's chat template refuses chat number %1"),
          msg("Give the roles that the model knows, in the order that it expects.")}},
        {"unknown_architecture",
         {msg("Neither torchvision nor timm has the architecture %1."),
          msg("Give one of their names, or your own file.py:function.")}},
        {"missing_weights", {msg("The checkpoint has no weights for %1."), chooseArchitecture}},
        {"misshapen_weights",
         {msg("These weights have another shape than the model's: %1."), chooseArchitecture}},
        {"unexpected_weights",
         {msg("The model has no place for these weights: %1."),
          msg("Choose the architecture that they were trained in, or agree to leave them out%s.")
              .pointingTo("allow-unexpected")}},
        {"several_models",
         {msg("The checkpoint holds this model several times, under: %1."),
          msg("Choose one of them as the weights%s.").pointingTo("weights")}},
        {"bad_factory", {msg("The factory cannot be used: %1"), writeFactory}},
        {"factory_failed", {msg("The factory failed: %1"), msg("The traceback shows where.")}},
        {"forward_failed",
         {msg("The model fails on its example inputs: %1"), msg("The traceback shows where.")}},
        {"tokenized_actions",
         {msg("The policy cannot be exported: its decoder %1 generates action tokens one by one, "
              "which its compressed runtime cannot turn into actions."),
          msg("Compress a policy with continuous actions.")}},
        {"missing_policy_weights", {msg("The checkpoint has no weights for %1."), useOwnConfig}},
        {"unexpected_policy_weights",
         {msg("The policy has no place for these weights: %1."), useOwnConfig}},
        {"unusable_store",
         {msg("The training data cannot be read, and was left as it is: %1"),
          msg("Give the Zarr store that this policy was trained on.")}},
        {"not_lowerable",
         {msg("ExecuTorch cannot lower the model: %1"),
          msg("The traceback shows where. Leave that module in float, or export as .pt2.")}},
        {"unusable_pte",
         {msg("ExecuTorch cannot load the file: %1"),
          msg("Check that it is whole, and not from a newer ExecuTorch.")}},
        {"not_for_openvino",
         {msg("OpenVINO cannot take the model: %1"),
          msg("If the file is from elsewhere, check that it is whole. Else export as ONNX.")}},
        {"no_llama_cpp",
         {msg("llama.cpp's library is missing or too old: %1"),
          msg("Put llama-cli on the PATH, from a build of 2026 or later with shared libraries.")}},
        {"unusable_gguf",
         {msg("llama.cpp cannot run the file: %1"),
          msg("Check that it is a whole language model, and not from a newer llama.cpp.")}},
        {"beyond_context",
         {msg("A text is longer than the %1 tokens that the file takes."),
          msg("Shorten the text.")}},
        {"unusable_on_device",
         {msg("Its runtime cannot load the file: %1"),
          msg("Update the runtime there. The bundle's report says which release the file needs.")}},
        {"provider_failed",
         {msg("The execution provider %1 does not start."),
          msg("Install the drivers and libraries that it needs, or name another.")}},
        {"install_failed",
         {msg("The installation failed: %1"),
          msg("Check the network, its proxy settings and the free space, and try again.")}},
        {"capture_differs",
         {msg("The captured graph of %1 does not compute what the Python model does."),
          msg("The usual cause is code that keeps something from one call to the next, or draws "
              "from NumPy or Python's random module.")}},
        {"unapplied_setting",
         {msg("The model has the setting %1, which Bitpress cannot apply."), writeFactory}},
        {"unmergeable_adapter",
         {msg("An adapter of the kind %1 cannot be merged into its base's weights."),
          writeFactory}},
        {"bad_free_axes",
         {msg("The factory's \"free_axes\" cannot be used: %1"),
          msg("Give it as {\"input\": {axis: \"name\"}}, for axes that the model does not fix.")}},
        {"unreadable_table",
         {msg("The table cannot be read: %1"),
          msg("Check that the file is whole, or save it as CSV.")}},
        {"huge_table",
         {msg("%1 has more than 20 million cells."), msg("Save some thousands of its rows.")}},
        {"metric_failed", {msg("Your metric failed: %1"), msg("The traceback shows where.")}},
        {"bad_metric",
         {msg("Your metric cannot be used: %1"),
          msg("It takes the outputs and the labels, and returns finite numbers by name, such as "
              "{\"recall\": 0.9, \"higher_is_better\": True}.")}},
        {"not_exportable",
         {msg("torch.export cannot capture the model: %1"),
          msg("The traceback shows where. The usual cause is a branch or a size that depends on "
              "a tensor's values.")}},
    };
    return all;
}

} // namespace

Message chooseAnotherPython()
{
    return msg("Choose a Python, 3.10 or newer, that has torch%s.").pointingTo("python");
}

Error errorFromPython(const Json& failure, const std::filesystem::path& python)
{
    const std::string kind = failure.at("kind");
    const std::string cause = failure.at("cause");
    const std::string detail = trimmed(failure.value("detail", ""));
    if (kind == "missing_package") {
        return workError(
            msg("%1 lacks the package %2.").with(python, cause),
            msg("Install it there, or choose a Python that has it%s.").pointingTo("python"),
            detail);
    }
    if (const auto refusal = refusals().find(kind); refusal != refusals().end()) {
        return inputError(refusal->second.cause.with(cause), refusal->second.remedy, detail);
    }
    return workError(msg("Python failed: %1").with(cause), msg("The traceback shows where."),
                     detail);
}

Notice noticeFromPython(const Json& notice)
{
    using enum Notice::Level;
    static const std::map<std::string, Notice> all{
        {"stripped_prefix", {Note, msg("The prefix \"%1\" was taken off the weights' names.")}},
        {"unused_weights", {Warning, msg("The model does not use these stored weights: %1.")}},
        {"widened",
         {Note, msg("The weights are stored as %1, and are widened to float32. Sizes and speeds "
                    "are compared with the float32 model's.")}},
        {"longer_differs",
         {Warning, msg("Beyond a length of %1 the Python model takes another path than its graph, "
                       "so the file refuses longer inputs.")}},
        {"shorter_differs",
         {Warning, msg("Below a size of %1 the Python model takes another path than its graph, so "
                       "the file refuses smaller inputs.")}},
        {"uncaptured_cache",
         {Warning, msg("The model's key-value cache cannot be captured, so its file scores whole "
                       "texts, and cannot generate. %1")}},
        {"free_axes", {Note, msg("These axes may have any length: %1.")}},
        {"tokenizer_setting",
         {Note, msg("The model's setting %1 is built into the bundle's tokenizer, so give that "
                    "the bare texts.")}},
        {"usual_preprocessing",
         {Note, msg("The architecture is %1, and images are prepared as for its published "
                    "weights. If your training prepared them otherwise, change the "
                    "preprocessing.")}},
    };
    const Notice& wording = all.at(notice.at(0));
    return {wording.level, wording.text.with(notice.at(1).get<std::string>())};
}

} // namespace bitpress
