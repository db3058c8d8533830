#include "core/support/error.h"
#include "core/support/parallel.h"
#include "core/support/ticker.h"
#include "tests/support/test.h"

#include <atomic>
#include <latch>
#include <list>
#include <numeric>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace sightline::test {

/// Where a promise is broken, most of these never end.
class ThreadsTest : public QObject {
    Q_OBJECT

    static constexpr std::array lanes{Lane::Workers, Lane::OwnThread, Lane::Background};

private slots:
    void nestedLoopsVisitEverythingOnceInEveryLane() {
        for (const Lane lane : lanes) {
            std::vector<int> visits(100 * 1000);
            TaskQueue{lane}.add([&] {
                parallelFor(100, 1, [&](size_t row, size_t) {
                    parallelFor(1000, 7, [&](size_t begin, size_t end) {
                        for (size_t column = begin; column < end; ++column)
                            ++visits[row * 1000 + column];
                    });
                });
            });
            QVERIFY(visits == std::vector(visits.size(), 1));
        }
    }

    void loopsUseEveryCoreInEveryLane() {
        for (const Lane lane : lanes) {
            std::latch everyCore(coreCount());
            TaskQueue{lane}.add(
                [&] { parallelFor(coreCount(), 1, [&](size_t, size_t) { everyCore.arrive_and_wait(); }); });
            QVERIFY(everyCore.try_wait());
        }
    }

    void theEarliestErrorIsThrown() {
        const auto failFrom300 = [](size_t begin, size_t) {
            if (begin >= 300)
                throw Error(std::to_string(begin));
        };
        Async<int> result([&] {
            parallelFor(1000, 10, failFrom300);
            return 0;
        });
        QCOMPARE(errorOf([&] { result.take(); }), "300");
    }

    void tasksKeepTheirOrderAndLeaveTheCallerAlone() {
        std::vector<int> expected(500);
        std::iota(expected.begin(), expected.end(), 0);
        for (const Lane lane : lanes) {
            std::vector<int> order;
            std::vector<std::thread::id> threads;
            TaskQueue queue(lane);
            for (const int number : expected) {
                queue.add([&, number] {
                    order.push_back(number);
                    threads.push_back(std::this_thread::get_id());
                });
                if (number % 10 == 9)
                    queue.wait();
            }
            QVERIFY(queue.idle() && order == expected);
            QCOMPARE(std::ranges::count(threads, std::this_thread::get_id()), 0);
            QVERIFY(lane != Lane::OwnThread || std::ranges::count(threads, threads[0]) == 500);
        }
    }

    void busyQueuesHoldUpNeitherAnotherNorALoop() {
        std::promise<void> release;
        std::list<TaskQueue> queues;
        std::list<std::promise<void>> starts;
        const auto released = release.get_future().share();
        for (int busy = 0; busy < 3 * coreCount() + 6; ++busy) {
            queues.emplace_back(lanes[busy % 3]).add([&started = starts.emplace_back(), released] {
                parallelFor(64, 1, [](size_t, size_t) {});
                started.set_value();
                released.wait();
            });
            starts.back().get_future().wait();
            QTest::qSleep(5); // Lets idle workers go to sleep.
        }
        std::atomic<size_t> sum = 0;
        parallelFor(100, 1, [&](size_t i, size_t) { sum += i; });
        release.set_value();
        QCOMPARE(sum.load(), 4950U);
    }

    void onlyBackgroundWorkGivesWay() {
#ifdef __linux__
        const int usual = getpriority(PRIO_PROCESS, 0);
        for (const Lane lane : {Lane::Background, Lane::Workers, Lane::Background}) {
            std::vector<int> niceness(1000);
            TaskQueue{lane}.add([&] {
                parallelFor(niceness.size(), 1, [&](size_t i, size_t) { niceness[i] = getpriority(PRIO_PROCESS, 0); });
            });
            QVERIFY(niceness == std::vector(1000, lane == Lane::Background ? std::min(usual + 5, 19) : usual));
        }
#endif
    }

    void aTickerTicksUntilItGoes() {
        int ticks = 0;
        std::promise<void> thrice;
        {
            const Ticker ticker(std::chrono::milliseconds(1), [&] {
                if (++ticks == 3)
                    thrice.set_value();
            });
            thrice.get_future().wait();
        }
        QVERIFY(ticks >= 3);
    }
};

SIGHTLINE_TEST(ThreadsTest)

} // namespace sightline::test

#include "threads_test.moc"
