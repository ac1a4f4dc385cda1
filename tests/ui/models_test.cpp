#include "support/support.h"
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
        QCOMPARE(schemeOf(""), "3 in int8");

        QVERIFY(openAndWait(workspace, "recurrent.pt2"));
        QCOMPARE(schemeOf("rnn"), "skipped: aten.lstm has no static int8 form");
    }

    void theBrowserListsCheckpointsAndFoldersOnly()
    {
        const ScratchFolder folder;
        const fs::path& root = folder.path();
        fs::create_directories(root / "runs");
        fs::create_directories(root / "timm");
        writeFile(root / "timm" / "config.json", R"({"architecture": "x", "pretrained_cfg": {}})");
        writeFile(root / "runs" / "best.PT2", "12345");
        writeFile(root / "notes.txt", "");

        CheckpointModel model;
        const QAbstractItemModelTester tester(&model);
        model.setFolder(fixture("")); // its listing comes too late, and must be dropped
        model.setFolder(root);
        QTRY_COMPARE(namesBelow(model), "runs timm");
        QVERIFY(!model.index(0, 0).data(CheckpointModel::sourceRole).isValid());
        QCOMPARE(model.index(1, 0).data(CheckpointModel::sourceRole), toQString(root / "timm"));
        model.fetchMore(model.index(0, 0));
        QTRY_COMPARE(namesBelow(model, model.index(0, 0)), "best.PT2");
        QCOMPARE(model.index(0, CheckpointModel::SizeColumn, model.index(0, 0)).data(), "5 B");
    }
};

const Registration registration(create<ModelsTest>);

#include "models_test.moc"
