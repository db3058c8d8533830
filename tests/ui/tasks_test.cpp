#include "core/support/time_left.h"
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
        const auto first = [&](Progress& progress) -> Tasks::Finish {
            started.set_value();
            release.get_future().wait();
            toldToStop = progress.cancelled();
            throw Error("an outdated failure");
        };
        tasks.run("Reading", first, "photo");
        started.get_future().wait();
        for (int request = 1; request <= 50; ++request) {
            const auto next = [&, request](Progress&) -> Tasks::Finish {
                worked.push_back(request);
                return [&, request] { shown.push_back(request); };
            };
            tasks.run("Reading", next, "photo");
        }
        release.set_value();
        QTRY_VERIFY(tasks.idle());
        QVERIFY(toldToStop && messages.all().empty());
        QCOMPARE(worked, std::vector{50});
        QCOMPARE(shown, std::vector{50});
    }

    void timeLeftGoesByThePaceSinceWorkBegan() {
        TimeLeft left;
        const auto at = [&](int seconds, double fraction) {
            return left.text(fraction, TimeLeft::Clock::time_point(std::chrono::seconds(seconds)));
        };
        QCOMPARE(at(0, 0), "");
        QCOMPARE(at(100, 0.125), ""); // What came before says nothing of the pace.
        QCOMPARE(at(104, 0.5), "6 s left");
        QCOMPARE(at(127, 0.5), "40 s left");
        QCOMPARE(at(280, 0.5), "4 min left");
        QCOMPARE(at(300, 0.25), ""); // There is more to do than it seemed.
        QCOMPARE(at(2400, 0.5), "1 h 10 min left");
    }
};

SIGHTLINE_TEST(TasksTest)

} // namespace sightline::test

#include "tasks_test.moc"
