#include "engine/core/cores.h"
#include "engine/core/memory.h"
#include "engine/core/scratch_folder.h"
#include "engine/core/storage.h"
#include "support/support.h"

#include <QThread>

using namespace bitpress;
using namespace bitpress::test;

namespace {

void put(const fs::path& file, std::string_view text)
{
    fs::create_directories(file.parent_path());
    writeFile(file, text);
}

} // namespace

class ResourcesTest : public QObject {
    Q_OBJECT

private slots:
    void theTightestBoundOnMemoryCounts()
    {
        const ScratchFolder scratch;
        const fs::path& root = scratch.path();
        put(root / "proc/meminfo", "MemTotal: 90 kB\nMemAvailable:  7 kB\nSwapFree: 2 kB\n");
        QCOMPARE(availableMemory(root), 9 * 1024);

        put(root / "proc/self/cgroup", "0::/job/step\n");
        put(root / "sys/fs/cgroup/job/step/memory.max", "max\n");
        put(root / "sys/fs/cgroup/job/memory.max", "5000\n");
        put(root / "sys/fs/cgroup/job/memory.current", "4000\n");
        put(root / "sys/fs/cgroup/job/memory.stat", "inactive_file 200\nactive_file 30\n");
        QCOMPARE(availableMemory(root), 1230);

        put(root / "proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n");
        put(root / "sys/fs/cgroup/memory/job/memory.limit_in_bytes", "800\n");
        put(root / "sys/fs/cgroup/memory/job/memory.usage_in_bytes", "500\n");
        put(root / "sys/fs/cgroup/memory/job/memory.stat", "total_inactive_file 100\n");
        QCOMPARE(availableMemory(root), 400);
    }

    void aQuotaLimitsTheCores()
    {
        const ScratchFolder scratch;
        const fs::path& root = scratch.path();
        const int all = availableCores(64, root);
        QCOMPARE(all, std::min(QThread::idealThreadCount(), 64));

        put(root / "proc/self/cgroup", "0::/job/step\n");
        put(root / "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
        QCOMPARE(availableCores(64, root), all);
        put(root / "sys/fs/cgroup/job/cpu.max", "50000 100000\n");
        QCOMPARE(availableCores(64, root), 1);

        put(root / "proc/self/cgroup", "5:cpu,cpuacct:/job\n4:cpuset:/other\n");
        put(root / "sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
        put(root / "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
        QCOMPARE(availableCores(64, root), all);
        put(root / "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
        QCOMPARE(availableCores(64, root), 1);
    }

    void aMappedFileThatIsCutShortEndsOnlyTheJobsThatWereRunning()
    {
        const ScratchFolder scratch;
        const fs::path file = scratch.path() / "weights";
        writeFile(file, std::string(1 << 20, 'w'));
        const Storage bytes = Storage::map(file);
        const Job running;
        fs::resize_file(file, 0);
        QCOMPARE(bytes.view().back(), '\0');
        VERIFY_CONTAINS(refusalOf([&] { running.checkStop(); }), "weights was cut short");
        Job().checkStop();
    }

    void onlyAbandonedScratchFoldersAreReclaimed()
    {
        const ScratchFolder parent;
        const ScratchFolder inUse(parent.path());
        const fs::path abandoned = inUse.path().string() + "0";
        const fs::path ofAnotherMachine = parent.path() / ".bitpress-00000000-1";
        const fs::path usersOwn = parent.path() / ".bitpress-notes";
        for (const fs::path& folder : {abandoned, ofAnotherMachine, usersOwn}) {
            put(folder / "file", "");
        }
        reclaimScratchFolders(parent.path());
        QVERIFY(!fs::exists(abandoned) && fs::exists(inUse.path()) && fs::exists(ofAnotherMachine));

        for (const fs::path& folder : {inUse.path(), ofAnotherMachine, usersOwn}) {
            fs::last_write_time(folder, fs::last_write_time(folder) - std::chrono::days(8));
        }
        reclaimScratchFolders(parent.path());
        QVERIFY(!fs::exists(ofAnotherMachine) && fs::exists(inUse.path()) && fs::exists(usersOwn));
    }
};

const Registration registeredResourcesTest(create<ResourcesTest>);

#include "resources_test.moc"
