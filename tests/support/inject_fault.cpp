// Preloaded into a program, this counts every call that changes the disk as a step.
//   FAULT_STEP   the step from which things go wrong, counted from 1
//   FAULT        "kill" before that step, the disk is "full", or writing is "denied"
//   FAULT_COUNT  a file that gets the number of steps when the program ends
//   FAULT_NO_EXCHANGE  folders cannot be exchanged, as on NFS

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

namespace {

enum class Needs { Space, Permission, Both };

std::atomic<long> steps = 0;

std::string_view setting(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool fails(Needs needs)
{
    const char* first = std::getenv("FAULT_STEP");
    if (const long step = ++steps; first == nullptr || step < std::strtol(first, nullptr, 10)) {
        return false;
    }
    if (setting("FAULT") == "kill") {
        std::raise(SIGKILL);
    }
    const bool full = setting("FAULT") == "full";
    errno = full ? ENOSPC : EACCES;
    return needs != (full ? Needs::Permission : Needs::Space);
}

/// Only the first of several writes in a row to one file is a step, which keeps them few.
bool failsToWrite(int descriptor)
{
    static std::atomic<long> stepOfLastWrite = -1;
    static std::atomic<bool> lastFailed = false;
    struct stat facts{};
    if (descriptor <= STDERR_FILENO || fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return false;
    }
    if (stepOfLastWrite != steps) {
        lastFailed = fails(Needs::Space);
        stepOfLastWrite = steps.load();
    }
    errno = lastFailed ? ENOSPC : errno;
    return lastFailed;
}

template <typename Result, typename... Arguments>
Result original(const char* name, Arguments... arguments)
{
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

FILE* openStream(const char* name, const char* path, const char* mode)
{
    return mode[0] == 'w' && fails(Needs::Both) ? nullptr : original<FILE*>(name, path, mode);
}

[[gnu::destructor]] void reportCount()
{
    if (const char* path = std::getenv("FAULT_COUNT")) {
        const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
        dprintf(file, "%ld", steps.load());
        close(file);
    }
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved names
extern "C" {

FILE* fopen(const char* path, const char* mode)
{
    return openStream("fopen", path, mode);
}

FILE* fopen64(const char* path, const char* mode)
{
    return openStream("fopen64", path, mode);
}

size_t fwrite(const void* data, size_t size, size_t count, FILE* file)
{
    return failsToWrite(fileno(file)) ? 0 : original<size_t>("fwrite", data, size, count, file);
}

ssize_t write(int file, const void* data, size_t size)
{
    return failsToWrite(file) ? -1 : original<ssize_t>("write", file, data, size);
}

ssize_t writev(int file, const iovec* parts, int count)
{
    return failsToWrite(file) ? -1 : original<ssize_t>("writev", file, parts, count);
}

int fsync(int file)
{
    return fails(Needs::Space) ? -1 : original<int>("fsync", file);
}

int mkdir(const char* path, mode_t mode) noexcept
{
    return access(path, F_OK) != 0 && fails(Needs::Both) ? -1 : original<int>("mkdir", path, mode);
}

int symlink(const char* target, const char* path) noexcept
{
    return fails(Needs::Both) ? -1 : original<int>("symlink", target, path);
}

int rename(const char* from, const char* to) noexcept
{
    return fails(Needs::Permission) ? -1 : original<int>("rename", from, to);
}

int renameat2(int fromFolder, const char* from, int toFolder, const char* to,
              unsigned flags) noexcept
{
    if (!setting("FAULT_NO_EXCHANGE").empty()) {
        errno = EINVAL;
        return -1;
    }
    return fails(Needs::Permission)
               ? -1
               : original<int>("renameat2", fromFolder, from, toFolder, to, flags);
}

int remove(const char* path) noexcept
{
    return fails(Needs::Permission) ? -1 : original<int>("remove", path);
}

int unlinkat(int folder, const char* path, int flags) noexcept
{
    return fails(Needs::Permission) ? -1 : original<int>("unlinkat", folder, path, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
