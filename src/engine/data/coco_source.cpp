#include "engine/core/text.h"
#include "engine/data/categories.h"
#include "engine/data/coco_shapes.h"
#include "engine/data/image_dataset.h"
#include "engine/tasks/detection/detection.h"
#include "engine/tasks/segmentation/segmentation.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

constexpr size_t photosToLookFor = 8;

struct CocoPhoto {
    std::string name;
    /// Zero if the file does not say.
    ImageSize size;
    std::vector<Box> boxes;
    /// For a segmenter, one for each box.
    std::vector<CocoShape> shapes;
};

/// By id, which is a number or a text.
using CocoPhotos = std::map<Json, CocoPhoto>;

Error notCoco(const Message& where, const std::exception& error)
{
    return inputError(
        msg("%1 is not in COCO's format.").with(where),
        msg("It needs \"images\" with an id and a file_name, \"categories\" with an id "
            "and a name, and \"annotations\" with an image_id, a category_id and a "
            "bbox or a segmentation."),
        error.what());
}

void addCocoObject(const Json& object, int64_t category, bool wantsShape, CocoPhoto& photo)
{
    const Json crowd = object.value("iscrowd", Json());
    Box& box = photo.boxes.emplace_back();
    box.category = category;
    box.isCrowd = crowd == 1 || crowd == true;
    if (!wantsShape) {
        const Json& edges = object.at("bbox");
        box = {edges.at(0), edges.at(1), edges.at(2), edges.at(3), category, 1, box.isCrowd};
    } else if (photo.shapes.emplace_back(object.at("segmentation")).empty()) {
        throw std::out_of_range("its segmentation is empty");
    }
}

void readCocoObjects(const Json& document, CocoPhotos& photos, const SourceRequest& request)
{
    std::map<int64_t, std::string> names;
    for (const Json& category : document.at("categories")) {
        names[wholeNumberOf(category.at("id"))] = category.value("name", "");
    }
    const CategoryLookup lookup(names, request.inputSpec);
    const bool wantsShapes = request.inputSpec.task.annotation() == AnnotationKind::Mask;
    std::map<int64_t, std::optional<int64_t>> classes;
    int64_t leftOut = 0;
    for (const Json& object : document.at("annotations")) {
        request.job.checkStop();
        const auto where = [&] {
            return msg("%1, annotation %2").with(request.path, object.value("id", Json()).dump());
        };
        try {
            const int64_t id = wholeNumberOf(object.at("category_id"));
            if (!classes.contains(id)) {
                classes[id] = lookup.classOf(id, where(), request.layout);
            }
            // A file that was cut down to fewer photos often keeps all its annotations.
            const auto photo = photos.find(object.at("image_id"));
            if (classes[id] && photo != photos.end()) {
                addCocoObject(object, *classes[id], wantsShapes, photo->second);
            } else {
                ++leftOut;
            }
        } catch (const Json::exception& error) {
            throw notCoco(where(), error);
        } catch (const std::out_of_range& error) {
            throw notCoco(where(), error);
        }
    }
    if (leftOut > 0) {
        request.job.note(msg("Objects in %1 whose category or photo is left out: %2.")
                             .with(request.path.filename(), leftOut));
    }
}

/// For "instances_NAME.json", tries NAME beside it and above it, and the other usual places.
fs::path folderOfPhotos(const CocoPhotos& photos, const SourceRequest& request)
{
    const fs::path beside = fs::absolute(request.path).parent_path();
    const std::string stem = request.path.stem().string();
    const std::string split = stem.substr(stem.rfind('_') + 1); // npos + 1 is 0
    const fs::path given = request.inputSpec.settings.images;
    std::vector<fs::path> folders;
    if (!given.empty()) {
        requireExists(given);
    }
    for (const fs::path& root : {given, beside, beside.parent_path()}) {
        if (!root.empty()) {
            folders.insert(folders.end(),
                           {root / split, root / "images" / split, root / "images", root});
        }
    }
    for (const fs::path& folder : folders) {
        size_t tried = 0;
        for (const auto& [id, photo] : photos) {
            if (std::error_code ignored; fs::is_regular_file(folder / photo.name, ignored)) {
                return folder;
            }
            if (++tried == photosToLookFor) {
                break;
            }
        }
    }
    throw inputError(msg("The photos of %1, such as \"%2\", are not in %3.")
                         .with(request.path, photos.begin()->second.name,
                               given.empty() ? beside / split : given),
                     msg("Give the folder that holds them%s.").pointingTo("images"));
}

CocoPhotos readCoco(const SourceRequest& request, bool& isLabelled)
{
    const auto& [path, inputSpec, job, layout] = request;
    CocoPhotos photos;
    try {
        const Json document =
            parseStoredJson(readTextFile(path, inputSpec.settings.encoding), path.string());
        for (const Json& image : document.at("images")) {
            photos[image.at("id")] = {image.at("file_name"),
                                      ImageSize{wholeNumberOf(image.value("height", Json(0))),
                                                wholeNumberOf(image.value("width", Json(0)))}};
        }
        const AnnotationKind wanted = inputSpec.task.annotation();
        isLabelled = document.contains("annotations") &&
                     toLower(inputSpec.settings.labelColumn) != DataSettings::noColumn;
        if (isLabelled && wanted != AnnotationKind::Boxes && wanted != AnnotationKind::Mask) {
            isLabelled = false;
            job.warn(msg("The boxes and masks of %1 are not used, because the model is neither a "
                         "detector nor a segmenter. If it is one, name its task%s.")
                         .with(path.filename())
                         .pointingTo("task"));
        }
        if (isLabelled) {
            readCocoObjects(document, photos, request);
        }
    } catch (const Json::exception& error) {
        throw notCoco(Message::verbatim(path.string()), error);
    } catch (const std::out_of_range& error) {
        throw notCoco(Message::verbatim(path.string()), error);
    }
    return photos;
}

} // namespace

std::unique_ptr<Dataset> openCoco(const SourceRequest& request)
{
    const InputSpec inputSpec =
        withLikelyTask(request.inputSpec, {detectionTask(), segmentationTask()});
    bool isLabelled = false;
    CocoPhotos byId = readCoco({request.path, inputSpec, request.job, request.layout}, isLabelled);
    const fs::path folder = byId.empty() ? fs::path() : folderOfPhotos(byId, request);
    std::vector<fs::path> files;
    std::vector<CocoPhoto> photos;
    for (auto& [id, photo] : byId) {
        request.job.checkStop();
        files.push_back(
            listedFile(photo.name, folder, msg("%1, image %2").with(request.path, id.dump())));
        photos.push_back(std::move(photo));
    }
    const bool wantsMask = inputSpec.task.annotation() == AnnotationKind::Mask;
    const ImageDataset::Annotator annotate = [photos = std::move(photos), wantsMask, folder,
                                              path = request.path](int64_t index,
                                                                   Annotation& truth) {
        const CocoPhoto& photo = photos.at(index);
        const ImageSize size = truth.frame.photo;
        requirePhotoSize(folder / photo.name, size, photo.size.width > 0 ? photo.size : size, path);
        if (!wantsMask) {
            truth.boxes = photo.boxes;
            return;
        }
        truth.mask = Tensor(DType::Int32, {size.height, size.width});
        for (size_t i = 0; i < photo.shapes.size(); ++i) {
            photo.shapes[i].paint(truth.mask, static_cast<int32_t>(photo.boxes[i].category));
        }
    };
    return std::make_unique<ImageDataset>(std::move(files),
                                          Labels{.impliedTask = inputSpec.card.task}, inputSpec,
                                          isLabelled ? annotate : nullptr);
}

} // namespace bitpress
