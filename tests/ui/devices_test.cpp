#include "ui/devices.h"
#include "ui/driver.h"

#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>
#include <QTreeWidget>

using namespace bitpress;
using namespace bitpress::test;
using namespace bitpress::ui;

class DevicesTest : public QObject {
    Q_OBJECT

    QProcess m_server;
    QString m_address;
    QByteArray m_path = qgetenv("PATH");

private slots:
    void initTestCase()
    {
        m_server.start(toQString(defaultPython()), {toQString(fixture("ssh_server.py"))});
        QTRY_VERIFY(m_server.canReadLine());
        const QByteArrayList words = m_server.readLine().trimmed().split(' ');
        m_address = QString::fromUtf8(words.at(0));
        qputenv("PATH", QByteArray(words.at(1) + ':' + m_path));
    }

    void cleanupTestCase()
    {
        saveDevices({});
        qputenv("PATH", m_path);
        m_server.closeWriteChannel();
        QVERIFY(m_server.waitForFinished(patience));
    }

    void anAddedDeviceTimesTheExport()
    {
        const QTemporaryDir folder;
        Driver driver;
        QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
        driver.clickTool("export");
        choose(driver.find<QComboBox>("device"), "Edit the devices");
        const auto status = [&] { return driver.find<QLabel>("deviceStatus")->text(); };
        driver.type("deviceAddress", "robot;reboot");
        driver.click("addDevice");
        VERIFY_CONTAINS(status(), "is not the address");
        driver.type("deviceAddress", toPath(m_address));
        driver.click("addDevice");
        QTRY_VERIFY(status().endsWith('.') && !status().contains("reboot"));
        VERIFY_CONTAINS(status(), "can run: ONNX Runtime");
        QVERIFY(!savedDevices().at(0).takesSamples);
        driver.find<QTreeWidget>("deviceList")->window()->close();
        QCOMPARE(driver.find<QComboBox>("device")->currentText(), m_address);
        driver.type("bundleFolder", toPath(folder.filePath("bundle")));
        driver.click("confirmExport");
        QVERIFY(driver.waitForRuns());
        const Report& report = driver.workspace.project().runs.at(0).report.value();
        QCOMPARE(report.latency.value().device, savedDevices().at(0).name());
    }

    void aRunNeverGoesToADeviceThatIsNotListed()
    {
        saveDevices({});
        const QTemporaryDir folder;
        Driver driver;
        QVERIFY(driver.open(fixture("residual.pt2"), fixture("residual.npz")));
        driver.workspace.queue().exportBundle(
            {.destination = Destination{toPath(folder.filePath("bundle"))},
             .device = Device::parse(m_address.toStdString(), true)});
        QVERIFY(driver.waitForRuns());
        VERIFY_CONTAINS(driver.visibleErrors(), "is not in your list");
    }
};

const Registration registeredDevicesTest(create<DevicesTest>);

#include "devices_test.moc"
