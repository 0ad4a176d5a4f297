#include "util/parallel.h"

#include "util/xalloc.h"

#include <pthread.h>
#include <sched.h>

enum { STACK_BYTES = 8 << 20 };

struct queue {
    const struct tasks *tasks;
    pthread_mutex_t lock;
    size_t begun, gathered;
    bool *is_done;
};

struct thread {
    struct queue *queue;
    size_t number;
    pthread_t handle;
};

static void *serve(void *context)
{
    const struct thread *thread = context;
    struct queue *queue = thread->queue;
    const struct tasks *tasks = queue->tasks;
    pthread_mutex_lock(&queue->lock);
    while (queue->begun < tasks->count) {
        size_t task = queue->begun++;
        tasks->begin(tasks->context, task);
        pthread_mutex_unlock(&queue->lock);
        tasks->work(tasks->context, task, thread->number);
        pthread_mutex_lock(&queue->lock);
        queue->is_done[task] = true;
        while (queue->gathered < tasks->count && queue->is_done[queue->gathered])
            tasks->gather(tasks->context, queue->gathered++);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void run_tasks(const struct tasks *tasks, size_t threads)
{
    struct queue queue = {tasks, PTHREAD_MUTEX_INITIALIZER,
                          .is_done = xcalloc(tasks->count, sizeof(bool))};
    struct thread *all = xcalloc(threads, sizeof *all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t started = 1;
    for (; started < smaller(threads, tasks->count); started++) {
        all[started] = (struct thread){&queue, .number = started};
        if (pthread_create(&all[started].handle, &attributes, serve, &all[started]) != 0)
            break;
    }
    serve(&(struct thread){.queue = &queue});
    while (--started)
        pthread_join(all[started].handle, NULL);
    pthread_attr_destroy(&attributes);
    free(all);
    free(queue.is_done);
}

size_t usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
