#include "engine/data/sound.h"

#include "engine/formats/damage.h"

#include <sndfile.h>
#include <soxr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <regex>
#include <set>

namespace bitpress {
namespace {

constexpr int lowestRate = 1000;
constexpr int highestRate = 768'000;
constexpr double mostSeconds = 24 * 3600;
constexpr int64_t framesAtOnce = 4096;

class SoundFile {
public:
    explicit SoundFile(const fs::path& path)
        : m_path(path), m_file(sf_open(path.c_str(), SFM_READ, &info), &sf_close)
    {
        if (!m_file) {
            throw undecodable(sf_strerror(nullptr));
        }
        if (info.samplerate < lowestRate || info.samplerate > highestRate) {
            throw undecodable("its sample rate is " + std::to_string(info.samplerate));
        }
        if (info.frames == SF_COUNT_MAX) { // an Ogg stream without its last page
            throw cutOff(path);
        }
        if (info.frames <= 0 || seconds() > mostSeconds) {
            throw undecodable(info.frames <= 0 ? "it holds no sound" : "it is longer than a day");
        }
    }

    double seconds() const { return static_cast<double>(info.frames) / info.samplerate; }

    /// libsndfile shortens a WAV or Ogg file to what is there, and says so only in its log. A
    /// length of a gigabyte or more is what a recorder writes that cannot know it.
    void requireWhole()
    {
        static const std::regex shortened(R"(data : (\d{1,9}) \(should be (\d{1,9})\))");
        std::array<char, 4096> log{};
        sf_command(m_file.get(), SFC_GET_LOG_INFO, log.data(), log.size() - 1);
        std::cmatch sizes;
        const std::string_view said = log.data();
        const bool endsInPage = said.find("lacks an end-of-stream") != std::string::npos &&
                                said.find("Junk after the last page") != std::string::npos;
        if (endsInPage || (std::regex_search(log.data(), sizes, shortened) &&
                           std::stol(sizes[2]) + 1 < std::stol(sizes[1]))) {
            throw cutOff(m_path);
        }
        read(info.frames - 1, 1);
    }

    std::vector<float> read(int64_t first, int64_t count)
    {
        std::vector<float> mono;
        std::vector<float> frames(framesAtOnce * info.channels);
        bool goesOn = first == 0 || sf_seek(m_file.get(), first, SEEK_SET) == first;
        while (goesOn && std::ssize(mono) < count) {
            const int64_t got = sf_readf_float(m_file.get(), frames.data(),
                                               std::min(framesAtOnce, count - std::ssize(mono)));
            for (int64_t frame = 0; frame < got; ++frame) {
                const auto start = frames.begin() + (frame * info.channels);
                mono.push_back(std::accumulate(start, start + info.channels, 0.0F) /
                               static_cast<float>(info.channels));
            }
            goesOn = got > 0;
        }
        // An MP3 file need not record its length, which is then an estimate.
        if (std::ssize(mono) < count && (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG) {
            throw undecodable("it is damaged, or ends too early");
        }
        return mono;
    }

    SF_INFO info{};

private:
    Error undecodable(std::string reason) const
    {
        if (reason.ends_with('.')) {
            reason.pop_back();
        }
        return inputError(msg("The clip %1 cannot be decoded: %2.").with(m_path, reason),
                          msg("Replace the file, or remove it from the samples."));
    }

    fs::path m_path;
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> m_file;
};

} // namespace

bool hasSoundEnding(const fs::path& path)
{
    static const std::set<std::string> endings{".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus"};
    return endings.contains(extensionOf(path));
}

double secondsOfClip(const fs::path& path)
{
    SoundFile file(path);
    file.requireWhole();
    return file.seconds();
}

std::vector<float> readClip(const fs::path& path, double fromSeconds, double toSeconds,
                            int64_t sampleRate)
{
    SoundFile file(path);
    const double ownRate = file.info.samplerate;
    const int64_t end = std::min<int64_t>(std::llround(toSeconds * ownRate), file.info.frames);
    const int64_t first = std::min<int64_t>(std::llround(fromSeconds * ownRate), end);
    std::vector<float> sound = file.read(first, end - first);
    const auto wanted = static_cast<double>(sampleRate);
    if (ownRate == wanted || sound.empty()) {
        return sound;
    }
    // soxr crashes without room for a sample.
    std::vector<float> resampled(
        std::max(std::llround(static_cast<double>(sound.size()) * wanted / ownRate), 1LL));
    if (const soxr_error_t error =
            soxr_oneshot(ownRate, wanted, 1, sound.data(), sound.size(), nullptr, resampled.data(),
                         resampled.size(), nullptr, nullptr, nullptr, nullptr)) {
        throw std::runtime_error(error);
    }
    return resampled;
}

} // namespace bitpress
