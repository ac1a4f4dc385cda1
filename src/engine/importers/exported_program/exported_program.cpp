#include "engine/importers/exported_program/exported_program.h"

namespace bitpress {
namespace {

class ExportedProgramImporter : public Importer {
public:
    ExportedProgramImporter() : Importer({"exported_program"}) {}

    bool opens(const Source& source, const OpenOptions& /*options*/) const override
    {
        return source.kind == CheckpointKind::ExportedProgram;
    }

    Capture import(const Source& source, const OpenOptions& /*options*/,
                   const Job& /*job*/) const override
    {
        return {source.location};
    }
};

} // namespace

const Importer* exportedProgramImporter()
{
    static const ExportedProgramImporter instance;
    return &instance;
}

} // namespace bitpress
