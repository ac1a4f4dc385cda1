#include "engine/core/paths.h"

#include "engine/core/files.h"

namespace bitpress {

fs::path resolved(const fs::path& path)
{
    const fs::path whole =
        fs::weakly_canonical(path.empty() ? fs::current_path() : fs::absolute(path));
    return whole.has_filename() ? whole : whole.parent_path();
}

fs::path freePath(const fs::path& stem, const std::string& ending,
                  const std::function<bool(const fs::path&)>& isReserved)
{
    fs::path path = stem.string() + ending;
    std::error_code unreadable;
    for (int number = 2; fs::exists(path, unreadable) || (isReserved && isReserved(path));
         ++number) {
        path = stem.string() + "-" + std::to_string(number) + ending;
    }
    return path;
}

} // namespace bitpress
