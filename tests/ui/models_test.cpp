#include "engine/core/scratch_folder.h"
#include "support/support.h"
#include "ui/models/checkpoint_filter.h"
#include "ui/models/checkpoint_model.h"
#include "ui/models/module_tree_model.h"
#include "ui/text.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

namespace {

bool openAndWait(Workspace& workspace, const std::string& name)
{
    QSignalSpy opened(&workspace, &Workspace::opened);
    workspace.open(toQString(fixture(name)));
    return opened.wait(60'000);
}

QString namesBelow(const QAbstractItemModel& model, const QModelIndex& parent = {})
{
    QStringList names;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        names.append(model.index(row, 0, parent).data().toString());
    }
    return names.join(' ');
}

QStringList factsBelow(const CheckpointModel& model)
{
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (const int column :
             {CheckpointModel::NameColumn, CheckpointModel::KindColumn,
              CheckpointModel::ParametersColumn, CheckpointModel::TrainingColumn}) {
            cells.append(model.index(row, column).data().toString());
        }
        rows.append(cells.join('|'));
    }
    return rows;
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void ticksHaveThreeStatesAndBecomeTargets()
    {
        Workspace workspace;
        ModuleTreeModel model(workspace);
        const QAbstractItemModelTester tester(&model);
        QVERIFY(openAndWait(workspace, "residual.pt2"));
        const auto stateOf = [&](const char* path) {
            return model.indexOf(path).data(Qt::CheckStateRole);
        };
        const auto schemeOf = [&](const char* path) {
            return model.indexOf(path)
                .siblingAtColumn(ModuleTreeModel::SchemeColumn)
                .data()
                .toString();
        };
        QCOMPARE(namesBelow(model, model.indexOf("")),
                 "stem norm relu pool block last dropout head");
        QCOMPARE(stateOf(""), Qt::Checked);
        QVERIFY(!stateOf("relu").isValid());
        QCOMPARE(schemeOf("block.1"), "folded");

        QVERIFY(model.setData(model.indexOf("block.0"), Qt::Unchecked, Qt::CheckStateRole));
        QCOMPARE(stateOf("block"), Qt::PartiallyChecked);
        QCOMPARE(stateOf(""), Qt::PartiallyChecked);
        QCOMPARE(schemeOf("block.0"), "float");
        QCOMPARE(schemeOf("block.1"), "float");
        QVERIFY((workspace.recipe().targets == std::vector<Target>{{.exclude = {"block.0"}}}));

        model.setData(model.indexOf(""), Qt::Unchecked, Qt::CheckStateRole);
        model.setData(model.indexOf("block"), Qt::Checked, Qt::CheckStateRole);
        QVERIFY((workspace.recipe().targets == std::vector<Target>{{.modulePath = "block"}}));
        QCOMPARE(schemeOf(""), "3 × int8 static");

        QVERIFY(openAndWait(workspace, "recurrent.pt2"));
        QCOMPARE(schemeOf("rnn"), "int8 dynamic");
    }

    void theBrowserShowsWhatEachCheckpointIs()
    {
        CheckpointModel model;
        const QAbstractItemModelTester tester(&model);
        model.setFolder(fixture("")); // its listing comes too late, and must be dropped
        model.setFolder(fixture("runs"));
        QTRY_COMPARE(factsBelow(model).join('\n'),
                     "epoch2.pt|PyTorch|323|epoch 2, val_loss 0.75\n"
                     "epoch10.pt|PyTorch|323|epoch 10, val_loss 0.25\n"
                     "owner/tiny|Hub cache|323|\n"
                     "old|||\n"
                     "pointer.bin|Unreadable||\n"
                     "policy|VersatIL run|323|epoch 7\n"
                     "split.safetensors.index.json|Sharded|323|");
        QVERIFY(!model.index(3, 0).data(CheckpointModel::SourceRole).isValid());
        VERIFY_CONTAINS(model.index(4, 0).data(Qt::ToolTipRole).toString(), "Git LFS pointer");
    }

    void theBrowserSortsAndSearchesUnopenedFolders()
    {
        CheckpointModel model;
        CheckpointFilter filter(&model);
        model.setFolder(fixture("runs"));
        filter.setFilterFixedString("VAL_LOSS");
        filter.sort(CheckpointModel::TrainingColumn);
        QTRY_COMPARE(namesBelow(filter), "epoch10.pt epoch2.pt");
        model.setSearching(true);
        QTRY_COMPARE(namesBelow(filter), "old epoch10.pt epoch2.pt");

        const QAbstractItemModelTester tester(&filter); // only now, since it expands every folder
        filter.sort(CheckpointModel::NameColumn, Qt::DescendingOrder);
        QCOMPARE(namesBelow(filter), "old epoch10.pt epoch2.pt");
        filter.sort(CheckpointModel::NameColumn);
        QCOMPARE(namesBelow(filter), "old epoch2.pt epoch10.pt");
    }

    void theBrowserNoticesFilesThatComeChangeAndGo()
    {
        const ScratchFolder folder;
        const fs::path last = folder.path() / "last.pt";
        CheckpointModel model;
        const QAbstractItemModelTester tester(&model);
        writeFile(last, readFile(fixture("runs/epoch2.pt")).substr(0, 500));
        model.setFolder(folder.path());
        QTRY_COMPARE(factsBelow(model).join('\n'), "last.pt|Unreadable||");
        writeFile(last, readFile(fixture("runs/epoch10.pt")));
        QTRY_COMPARE_WITH_TIMEOUT(factsBelow(model).join('\n'),
                                  "last.pt|PyTorch|323|epoch 10, val_loss 0.25", 60'000);
        fs::rename(last, folder.path() / "best.pt");
        model.refresh();
        QTRY_COMPARE(namesBelow(model), "best.pt");
    }
};

const Registration registeredModelsTest(create<ModelsTest>);

#include "models_test.moc"
