#include "engine/formats/zip.h"

#include "engine/core/files.h"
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

namespace bitpress {
namespace {

template <void (*Delete)(void**)>
struct Deleter {
    void operator()(void* handle) const { Delete(&handle); }
};
template <void (*Delete)(void**)>
using Handle = std::unique_ptr<void, Deleter<Delete>>;

/// Inflates into an unlinked file, so that a large entry costs no memory until it is touched.
Storage inflated(const Storage& deflated, const Job& job)
{
    const ScratchFolder scratch;
    OutputFile file(scratch.path() / "entry");
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanUp(&stream, &inflateEnd);
    std::vector<Bytef> buffer(size_t{1} << 20);
    deflated.forEachChunk([&](std::string_view chunk) {
        stream.next_in = reinterpret_cast<const Bytef*>(chunk.data());
        stream.avail_in = static_cast<uInt>(chunk.size());
        // Damage ends the loop early, and shows afterwards as a wrong size or checksum.
        for (int status = Z_OK; status == Z_OK;) {
            job.checkStop();
            stream.next_out = buffer.data();
            stream.avail_out = static_cast<uInt>(buffer.size());
            status = inflate(&stream, Z_NO_FLUSH);
            file.write(buffer.data(), buffer.size() - stream.avail_out);
        }
    });
    file.closeWithoutWaiting();
    return Storage::map(scratch.path() / "entry");
}

} // namespace

ZipArchive::ZipArchive(fs::path path) : m_path(std::move(path)), m_file(Storage::map(m_path))
{
    const Handle<mz_zip_reader_delete> reader(mz_zip_reader_create());
    mz_zip_reader_set_recover(reader.get(), 0);
    if (mz_zip_reader_open_file(reader.get(), m_path.c_str()) != MZ_OK) {
        refuseStandIn(m_path, m_file.view());
        throw m_file.view().starts_with("PK") ? cutOff(m_path)
                                              : damaged(m_path, msg("it is not a zip archive"));
    }
    int32_t status = mz_zip_reader_goto_first_entry(reader.get());
    for (mz_zip_file* info = nullptr;
         status == MZ_OK && mz_zip_reader_entry_get_info(reader.get(), &info) == MZ_OK;
         status = mz_zip_reader_goto_next_entry(reader.get())) {
        m_entries[info->filename] = {info->disk_offset, info->compressed_size,
                                     info->uncompressed_size, info->crc, info->compression_method};
    }
    if (status != MZ_END_OF_LIST) {
        throw damaged(m_path, msg("its list of entries cannot be read"));
    }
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
        content = inflated(content, job);
    }

    uLong checksum = 0;
    content.forEachChunk([&](std::string_view chunk) {
        job.checkStop();
        checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    });
    // PyTorch records 0 when it is told to skip checksums.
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
    bool written = mz_stream_mem_open(memory.get(), nullptr, MZ_OPEN_MODE_CREATE) == MZ_OK &&
                   mz_zip_writer_open(writer.get(), memory.get(), 0) == MZ_OK;
    std::tm fixedDate{.tm_mday = 1, .tm_year = 100}; // zip dates are in local time
    for (const auto& [name, content] : entries) {
        mz_zip_file info{};
        info.filename = name.c_str();
        info.flag = MZ_ZIP_FLAG_UTF8;
        info.compression_method =
            use == ZipUse::Kept ? MZ_COMPRESS_METHOD_DEFLATE : MZ_COMPRESS_METHOD_STORE;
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
    use == ZipUse::Kept ? file.close() : file.closeWithoutWaiting();
}

} // namespace bitpress
