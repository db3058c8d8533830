#include "tests/support/test.h"
#include "ui/shell/tasks.h"
#include "ui/widgets/messages.h"

#include <future>

namespace sightline::test {

class TasksTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheNewestOfManyRequestsIsWorkedOn() {
        Messages messages;
        Tasks tasks(messages);
        std::promise<void> started;
        std::promise<void> release;
        std::vector<int> worked;
        std::vector<int> shown;
        bool toldToStop = false;
        tasks.runNewest("Reading", [&](Progress& progress) -> Tasks::Finish {
            started.set_value();
            release.get_future().wait();
            toldToStop = progress.cancelled();
            throw Error("an outdated failure");
        });
        started.get_future().wait();
        for (int request = 1; request <= 50; ++request) {
            tasks.runNewest("Reading", [&, request](Progress&) -> Tasks::Finish {
                worked.push_back(request);
                return [&, request] { shown.push_back(request); };
            });
        }
        release.set_value();
        QTRY_VERIFY(tasks.idle());
        QVERIFY(toldToStop && messages.all().empty());
        QCOMPARE(worked, std::vector{50});
        QCOMPARE(shown, std::vector{50});
    }
};

SIGHTLINE_TEST(TasksTest)

} // namespace sightline::test

#include "tasks_test.moc"
