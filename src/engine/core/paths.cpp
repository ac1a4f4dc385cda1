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

void requireNotAnInput(const fs::path& file, const std::vector<fs::path>& inputs)
{
    const std::string ending = extensionOf(file);
    const bool isNeverRead = ending == ".html" || ending == ".htm" || ending == ".pdf";
    for (const fs::path& input : inputs) {
        std::error_code absent;
        if (fs::equivalent(file, input, absent) ||
            (fs::exists(input, absent) && fs::exists(file) && !isNeverRead &&
             (isWithin(file, input) || isWithin(fs::absolute(file).parent_path(), input)))) {
            throw inputError(msg("%1 is, or belongs to, the input %2, so it is never replaced.")
                                 .with(file, input),
                             msg("Choose another name."));
        }
    }
}

} // namespace bitpress
