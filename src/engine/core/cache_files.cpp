#include "engine/core/cache_files.h"

#include "engine/core/scratch_folder.h"

#include <map>
#include <ranges>

namespace bitpress {

void keepInCache(const fs::path& path, size_t most,
                 const std::function<void(const fs::path&)>& write)
{
    const ScratchFolder scratch(path.parent_path());
    const fs::path fresh = scratch.path() / "fresh";
    write(fresh);
    if (const std::error_code failure = waitForDisk(fresh)) {
        throw cannotWrite(path, failure);
    }
    fs::rename(fresh, path);

    std::multimap<fs::file_time_type, fs::path, std::greater<>> files;
    std::error_code ignored; // another process may be doing the same
    for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path())) {
        if (entry.path().extension() == path.extension()) {
            files.emplace(entry.last_write_time(ignored), entry);
        }
    }
    for (const fs::path& file : std::views::values(files) | std::views::drop(most)) {
        fs::remove(file, ignored);
    }
}

} // namespace bitpress
