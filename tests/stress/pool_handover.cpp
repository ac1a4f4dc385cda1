// QThreadPool hands work over under a lock that the thread sanitizer cannot see. The linker puts
// this before its start(), so that what the caller did earlier counts as done before the work.

#include <QThreadPool>

#include <atomic>
#include <memory>

namespace {

class Handover : public QRunnable {
public:
    explicit Handover(QRunnable* work) : m_owned(work->autoDelete() ? work : nullptr)
    {
        m_work.store(work, std::memory_order_release);
    }

    void run() override { m_work.load(std::memory_order_acquire)->run(); }

private:
    std::unique_ptr<QRunnable> m_owned;
    std::atomic<QRunnable*> m_work;
};

} // namespace

void startInQt(QThreadPool* pool, QRunnable* work, int priority) asm("__real_" POOL_START);
void startInOrder(QThreadPool* pool, QRunnable* work, int priority) asm("__wrap_" POOL_START);

void startInOrder(QThreadPool* pool, QRunnable* work, int priority)
{
    startInQt(pool, new Handover(work), priority);
}
