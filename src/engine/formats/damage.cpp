#include "engine/formats/damage.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

namespace bitpress {

Error damaged(const fs::path& path, const Message& reason, std::string detail)
{
    return inputError(msg("%1 is damaged: %2.").with(path, reason),
                      msg("Copy, download or save the file again."), std::move(detail));
}

Error cutOff(const fs::path& path)
{
    return inputError(msg("%1 is cut off: its end is missing, as after an interrupted download or "
                          "copy, or while it is still being written.")
                          .with(path),
                      msg("Copy, download or save the file again."));
}

void rejectPlaceholderFile(const fs::path& path, std::string_view content)
{
    if (content.empty()) {
        throw damaged(path, msg("it is empty"));
    }
    const std::string start = toLower(trimmed(content.substr(0, 64)));
    if (start.starts_with("version https://git-lfs")) {
        throw inputError(msg("%1 is a Git LFS pointer, not the file itself.").with(path),
                         msg("Run \"git lfs pull\" in its repository."));
    }
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        throw inputError(msg("%1 is a web page, saved in place of the file.").with(path),
                         msg("Download it again from its direct link, logged in if need be."));
    }
}

} // namespace bitpress
