// The two layouts that torch.save has had: a zip since torch 1.6, and a run of pickles before.

#include "engine/formats/damage.h"
#include "engine/formats/weights/readers.h"
#include "engine/formats/weights/torch_objects.h"
#include "engine/formats/zip.h"

#include <algorithm>

namespace bitpress {
namespace {

// 0x1950a86a20f9469cfc6c, which opens the legacy layout.
constexpr std::string_view legacyMagic = "\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

Error bigEndian(const fs::path& path)
{
    return inputError(msg("%1 was saved on a big-endian machine.").with(path),
                      msg("Load it with torch.load on this one, and save it again."));
}

WeightsFile describeZip(const fs::path& path, const Job& job)
{
    const auto zip = std::make_shared<const ZipArchive>(path);
    const std::vector<std::string> names = zip->names();
    const auto index = std::ranges::find_if(names, [](const std::string& name) {
        return name.ends_with("/data.pkl") && std::ranges::count(name, '/') == 1;
    });
    if (index == names.end()) {
        throw inputError(
            msg("%1 is a zip archive, but not one from torch.save.").with(path),
            msg("If torch.export.save wrote it, give it the ending .pt2; else unpack it."));
    }
    const std::string root = index->substr(0, index->find('/') + 1);
    if (zip->contains(root + "byteorder") && zip->read(root + "byteorder").view() == "big") {
        throw bigEndian(path);
    }
    const Storage bytes = zip->read(*index, job);
    pickle::Reader reader(bytes.view(), path.string());
    WeightsFile file = describeTorchObjects(
        reader.next(), reader,
        {[=](const std::string& key) { return zip->sizeOf(root + "data/" + key); },
         [=](const std::string& key, const Job& reading) {
             return zip->read(root + "data/" + key, reading);
         }});
    if (zip->contains(root + "constants.pkl")) {
        file.format = WeightsFile::Format::TorchScript;
        file.namedCode.clear(); // the classes are inside the file
    }
    return file;
}

/// The legacy layout is five pickles: a magic number, a version, system information, the object and
/// its storage keys. Each storage follows, as its length in elements and then its bytes.
WeightsFile describeLegacy(const fs::path& path, const Storage& bytes)
{
    if (bytes.view().substr(0, 32).find(legacyMagic) == std::string_view::npos) {
        throw inputError(msg("%1 is a plain Python pickle, not a file from torch.save.").with(path),
                         msg("Save the model's state_dict() with torch.save."));
    }
    pickle::Reader reader(bytes.view(), path.string());
    reader.next();
    reader.next();
    if (const pickle::Value* little = reader.next().find("little_endian");
        little != nullptr && little->integer == 0) {
        throw bigEndian(path);
    }
    const pickle::Value& root = reader.next();
    const pickle::Value& keys = reader.next();

    const std::map<std::string, int64_t> elementSizes = elementSizesOfStorages(reader);
    const auto storages = std::make_shared<std::map<std::string, Storage>>();
    size_t position = reader.position();
    const auto take = [&](size_t size) {
        if (size > bytes.size - position) {
            throw cutOff(path);
        }
        return bytes.part(std::exchange(position, position + size), size);
    };
    for (const pickle::Value* key : keys.items) {
        int64_t length = 0;
        const Storage prefix = take(sizeof length);
        std::memcpy(&length, prefix.data, sizeof length);
        (*storages)[key->text] = take(countOf({length, elementSizes.at(key->text)}));
    }
    bytes.release();
    return describeTorchObjects(
        root, reader,
        {[=](const std::string& key) { return storages->at(key).size; },
         [=](const std::string& key, const Job&) { return storages->at(key); }});
}

WeightsFile explainingFailures(const fs::path& path, const std::function<WeightsFile()>& read)
{
    try {
        return read();
    } catch (const pickle::EndsEarly&) {
        throw cutOff(path);
    } catch (const pickle::Malformed& error) {
        throw damaged(path, Message::verbatim(error.what()));
    } catch (const std::out_of_range& error) {
        throw damaged(path, msg("a tensor does not fit its data"), error.what());
    }
}

} // namespace

WeightsFile readTorchZip(const fs::path& path, const Job& job)
{
    return explainingFailures(path, [&] { return describeZip(path, job); });
}

WeightsFile readLegacyTorch(const fs::path& path, const Storage& bytes)
{
    return explainingFailures(path, [&] { return describeLegacy(path, bytes); });
}

} // namespace bitpress
