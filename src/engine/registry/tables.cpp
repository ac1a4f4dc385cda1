// The registered backends, tasks, importers, algorithms, layouts and integrations. The window, the
// command line's help and the readers of recipes, cards and bundles all use these tables.

#include "engine/algorithms/adaround/adaround.h"
#include "engine/algorithms/bias_correction/bias_correction.h"
#include "engine/algorithms/block_reconstruction/block_reconstruction.h"
#include "engine/algorithms/channel_padding/channel_padding.h"
#include "engine/algorithms/distillation/distillation.h"
#include "engine/algorithms/equalization/equalization.h"
#include "engine/algorithms/gptq/gptq.h"
#include "engine/algorithms/int4_groups/int4_groups.h"
#include "engine/algorithms/norm_smoothing/norm_smoothing.h"
#include "engine/algorithms/safe_scales/safe_scales.h"
#include "engine/algorithms/scale_search/scale_search.h"
#include "engine/backends/executorch/executorch_backend.h"
#include "engine/backends/gguf/gguf_backend.h"
#include "engine/backends/onnx/onnx_backend.h"
#include "engine/backends/openvino/openvino_backend.h"
#include "engine/backends/pytorch/pytorch_backend.h"
#include "engine/backends/tensorrt/tensorrt_backend.h"
#include "engine/importers/exported_program/exported_program.h"
#include "engine/importers/factory/factory.h"
#include "engine/importers/hub/hub.h"
#include "engine/importers/onnx/onnx_importer.h"
#include "engine/importers/weights/bare_weights.h"
#include "engine/integrations/textforge/text_classifier_layout.h"
#include "engine/integrations/versatil/policy_importer.h"
#include "engine/integrations/versatil/versatil.h"
#include "engine/tasks/classification/classification.h"
#include "engine/tasks/detection/detection.h"
#include "engine/tasks/embedding/embedding.h"
#include "engine/tasks/language_model/language_model.h"
#include "engine/tasks/policy/policy.h"
#include "engine/tasks/question_answering/question_answering.h"
#include "engine/tasks/regression/regression.h"
#include "engine/tasks/segmentation/segmentation.h"
#include "engine/tasks/speech/speech.h"
#include "engine/tasks/token_classification/token_classification.h"
#include "engine/tasks/translation/translation.h"

namespace bitpress {

Choices<const Backend*>& backends()
{
    static auto table = tableOf<Backend>({
        onnxBackend(),
        pytorchBackend(),
        executorchBackend(),
        tensorRtBackend(),
        openVinoBackend(),
        ggufBackend(),
    });
    return table;
}

Choices<const Task*>& tasks()
{
    static auto table = tableOf<Task>({
        classificationTask(),
        tokenClassificationTask(),
        languageModelTask(),
        embeddingTask(),
        regressionTask(),
        detectionTask(),
        segmentationTask(),
        speechTask(),
        questionAnsweringTask(),
        translationTask(),
        policyTask(),
        genericTask(),
    });
    return table;
}

Choices<const Importer*>& importers()
{
    static auto table = tableOf<Importer>({
        exportedProgramImporter(),
        onnxImporter(),
        factoryImporter(),
        hubImporter(),
        versatilImporter(),
        weightsImporter(), // last, since it takes any file
    });
    return table;
}

Choices<const Algorithm*>& algorithms()
{
    static auto table = tableOf<Algorithm>({
        biasCorrection(),
        scaleSearch(),
        normSmoothing(),
        spaceToDepth(),
        channelPadding(),
        equalization(),
        smoothQuant(),
        safeScales(),
        asymmetricGroups(),
        clipSearch(),
        gptq(),
        adaRound(),
        gateScales(),
        blockReconstruction(),
        distillation(),
    });
    return table;
}

Choices<const Layout*>& layouts()
{
    static auto table = tableOf<Layout>({
        standardLayout(),
        textClassifierLayout(),
    });
    return table;
}

Choices<const Integration*>& integrations()
{
    static auto table = tableOf<Integration>({
        versatil(),
    });
    return table;
}

} // namespace bitpress
