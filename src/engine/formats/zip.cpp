#include "engine/formats/zip.h"

#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/core/scratch_folder.h"
#include "engine/formats/damage.h"

#include <mz.h>
#include <mz_strm.h>
#include <mz_strm_mem.h>
#include <mz_zip.h>
#include <mz_zip_rw.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <ctime>
#include <limits>

namespace bitpress {
namespace {

constexpr int64_t bytesInflatedAtOnce = 1 << 20;

template <void (*Delete)(void**)>
struct Deleter {
    void operator()(void* handle) const { Delete(&handle); }
};
template <void (*Delete)(void**)>
using Handle = std::unique_ptr<void, Deleter<Delete>>;

/// A minizip stream over the mapping, so that the index and the entries come from the same file
/// even if it is replaced meanwhile. minizip's own memory stream is limited to 2 GB.
struct MappedStream {
    mz_stream base{&methods, nullptr};
    std::string_view bytes;
    int64_t position = 0;

    static MappedStream& of(void* stream) { return *static_cast<MappedStream*>(stream); }

    static int32_t read(void* stream, void* to, int32_t size)
    {
        auto& [base, bytes, position] = of(stream);
        const size_t count = bytes.copy(static_cast<char*>(to), std::max(size, 0), position);
        position += static_cast<int64_t>(count);
        return static_cast<int32_t>(count);
    }

    static int64_t tell(void* stream) { return of(stream).position; }

    static int32_t seek(void* stream, int64_t offset, int32_t origin)
    {
        auto& [base, bytes, position] = of(stream);
        const int64_t size = std::ssize(bytes);
        const int64_t from = origin == MZ_SEEK_SET ? 0 : (origin == MZ_SEEK_CUR ? position : size);
        if (offset < -from || offset > size - from) {
            return MZ_SEEK_ERROR;
        }
        position = from + offset;
        return MZ_OK;
    }

    static inline mz_stream_vtbl methods{
        .is_open = [](void*) { return MZ_OK; }, .read = read, .tell = tell, .seek = seek};
};

/// Passes at most `size` inflated bytes to `take`. The caller detects damage by size and checksum.
void inflateTo(const std::function<void(std::string_view)>& take, const Storage& deflated,
               int64_t size, const Job& job)
{
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanUp(&stream, &inflateEnd);
    std::vector<char> buffer(std::min(size, bytesInflatedAtOnce));
    deflated.forEachChunk([&](std::string_view chunk) {
        stream.next_in = reinterpret_cast<const Bytef*>(chunk.data());
        stream.avail_in = static_cast<uInt>(chunk.size());
        for (int status = Z_OK; status == Z_OK && size > 0;) {
            job.checkStop();
            const int64_t room = std::min(size, bytesInflatedAtOnce);
            stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
            stream.avail_out = static_cast<uInt>(room);
            status = inflate(&stream, Z_NO_FLUSH);
            take({buffer.data(), static_cast<size_t>(room - stream.avail_out)});
            size -= room - stream.avail_out;
        }
    });
}

/// Inflates an entry. A large one goes to a mapped temporary file, and uses no memory until read.
Storage inflated(const Storage& deflated, int64_t size, const Job& job)
{
    if (size <= bytesInflatedAtOnce) {
        const Storage bytes = Storage::allocate(size);
        size_t filled = 0;
        const auto append = [&](std::string_view part) {
            filled += part.copy(reinterpret_cast<char*>(bytes.data) + filled, part.size());
        };
        inflateTo(append, deflated, size, job);
        return bytes.part(0, filled);
    }
    const ScratchFolder scratch;
    OutputFile file(scratch.path() / "entry");
    inflateTo([&](std::string_view part) { file.write(part.data(), part.size()); }, deflated, size,
              job);
    file.closeWithoutWaiting();
    return Storage::map(scratch.path() / "entry");
}

} // namespace

ZipArchive::ZipArchive(fs::path path) : m_path(std::move(path)), m_file(Storage::map(m_path))
{
    MappedStream stream{.bytes = m_file.view()};
    const Handle<mz_zip_reader_delete> reader(mz_zip_reader_create());
    mz_zip_reader_set_recover(reader.get(), 0);
    if (mz_zip_reader_open(reader.get(), &stream) != MZ_OK) {
        rejectPlaceholderFile(m_path, m_file.view());
        throw m_file.view().starts_with("PK") ? cutOff(m_path)
                                              : damaged(m_path, msg("it is not a zip archive"));
    }
    int64_t count = 0;
    int64_t unpackedBytes = 0; // summed, since many entries can share the same stored bytes
    int32_t status = mz_zip_reader_goto_first_entry(reader.get());
    for (mz_zip_file* info = nullptr;
         status == MZ_OK && mz_zip_reader_entry_get_info(reader.get(), &info) == MZ_OK;
         status = mz_zip_reader_goto_next_entry(reader.get())) {
        if (std::min({info->disk_offset, info->compressed_size, info->uncompressed_size}) < 0 ||
            info->uncompressed_size > std::numeric_limits<int64_t>::max() - unpackedBytes) {
            break;
        }
        unpackedBytes += info->uncompressed_size;
        requireWithin(Limit::Entries, ++count, m_path.string());
        m_entries[info->filename] = {info->disk_offset, info->compressed_size,
                                     info->uncompressed_size, info->crc, info->compression_method};
    }
    if (status != MZ_END_OF_LIST) {
        throw damaged(m_path, msg("its list of entries cannot be read"));
    }
    checkExpansionRatio(std::ssize(m_file.view()), unpackedBytes, m_path.string());
    m_file.release();
}

std::vector<std::string> ZipArchive::names() const
{
    std::vector<std::string> all;
    all.reserve(m_entries.size());
    for (const auto& [name, entry] : m_entries) {
        all.push_back(name);
    }
    return all;
}

Storage ZipArchive::storedBytes(const Entry& entry) const
{
    // A local header is 30 bytes that end with the lengths of the name and extra field after it.
    const Storage header = m_file.part(entry.headerOffset, 30);
    const auto lengthAt = [&](size_t at) {
        return std::to_integer<size_t>(header.data[at]) +
               (std::to_integer<size_t>(header.data[at + 1]) << 8);
    };
    return m_file.part(entry.headerOffset + header.size + lengthAt(26) + lengthAt(28),
                       entry.storedSize);
}

const ZipArchive::Entry& ZipArchive::entryNamed(const std::string& name) const
{
    const auto found = m_entries.find(name);
    if (found == m_entries.end()) {
        throw damaged(m_path, msg("it lacks the entry %1").with(name));
    }
    return found->second;
}

Storage ZipArchive::read(const std::string& name, const Job& job) const
{
    const Entry& entry = entryNamed(name);
    if (entry.method != MZ_COMPRESS_METHOD_STORE && entry.method != MZ_COMPRESS_METHOD_DEFLATE) {
        throw inputError(msg("%1 uses a rare kind of zip compression.").with(m_path),
                         msg("Save it again uncompressed, or with deflate."));
    }
    Storage content;
    try {
        content = storedBytes(entry);
    } catch (const std::out_of_range&) {
        throw damaged(m_path, msg("the entry %1 lies outside the file").with(name));
    }
    if (entry.method == MZ_COMPRESS_METHOD_DEFLATE) {
        content = inflated(content, entry.size, job);
    }

    uLong checksum = 0;
    content.forEachChunk([&](std::string_view chunk) {
        job.checkStop();
        checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    });
    // A checksum of 0 is not verified: PyTorch writes it when told to skip checksums.
    if (std::cmp_not_equal(content.size, entry.size) ||
        (entry.checksum != 0 && checksum != entry.checksum)) {
        throw damaged(m_path, msg("the entry %1 fails its checksum").with(name));
    }
    return content;
}

void writeZip(const fs::path& path, const std::map<std::string, std::string>& entries, ZipUse use)
{
    const Handle<mz_stream_mem_delete> memory(mz_stream_mem_create());
    const Handle<mz_zip_writer_delete> writer(mz_zip_writer_create());
    // The default step is 4 kB, and each step copies all that has been written.
    size_t expected = 1 << 16;
    for (const auto& [name, content] : entries) {
        expected += content.size();
    }
    mz_stream_mem_set_grow_size(memory.get(),
                                static_cast<uint32_t>(std::min<size_t>(expected, 1 << 28)));
    bool written = mz_stream_mem_open(memory.get(), nullptr, MZ_OPEN_MODE_CREATE) == MZ_OK &&
                   mz_zip_writer_open(writer.get(), memory.get(), 0) == MZ_OK;
    std::tm fixedDate{.tm_mday = 1, .tm_year = 100}; // zip dates are in local time
    for (const auto& [name, content] : entries) {
        mz_zip_file info{};
        info.filename = name.c_str();
        info.flag = MZ_ZIP_FLAG_UTF8;
        info.compression_method =
            use == ZipUse::Persistent ? MZ_COMPRESS_METHOD_DEFLATE : MZ_COMPRESS_METHOD_STORE;
        info.modified_date = std::mktime(&fixedDate);
        info.uncompressed_size = static_cast<int64_t>(content.size());
        written = written && std::in_range<int32_t>(content.size()) &&
                  mz_zip_writer_add_buffer(writer.get(), content.data(),
                                           static_cast<int32_t>(content.size()), &info) == MZ_OK;
    }
    if (mz_zip_writer_close(writer.get()) != MZ_OK || !written) {
        throw std::runtime_error("cannot build the archive " + path.string());
    }
    const void* bytes = nullptr;
    int32_t size = 0;
    mz_stream_mem_get_buffer(memory.get(), &bytes);
    mz_stream_mem_get_buffer_length(memory.get(), &size);
    OutputFile file(path);
    file.write(bytes, size);
    use == ZipUse::Persistent ? file.close() : file.closeWithoutWaiting();
}

} // namespace bitpress
