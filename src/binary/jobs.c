/* Reads the wanted images, on several threads for a large file: most of the time is decompression.
 */
#include "binary/libelf_calls.h"
#include "binary/reader.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_WORKERS = 4, BYTES_FOR_A_WORKER = 1 << 20 };

struct worker {
    struct reader reader;
    struct binary found; /* its own kernels, beside the shared images */
    struct error error;
    atomic_size_t *next_job;
    size_t failed_job; /* SIZE_MAX if none */
    pthread_t thread;
    bool is_caller;
};

static bool read_job(struct reader *reader, const struct job *job)
{
    struct bytes bytes;
    bool is_ptx = reader->binary->images[job->image].arch.ptx;
    return unpack(reader, job, &bytes) &&
           (is_ptx ? read_ptx : read_cubin)(reader, bytes, job->image);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct reader *reader = &worker->reader;
    const struct binary_request *request = reader->request;
    for (size_t job; (job = atomic_fetch_add(worker->next_job, 1)) < reader->job_count;) {
        if (worker->is_caller && request->progress)
            request->progress(request->context, job, reader->job_count);
        if (!read_job(reader, &reader->jobs[job])) {
            worker->failed_job = job;
            atomic_store(worker->next_job, reader->job_count);
        }
    }
    unpacker_free(reader->unpacker);
    return NULL;
}

static size_t workers_for(const struct reader *reader)
{
    wide bytes = 0;
    for (size_t i = 0; i < reader->job_count; i++)
        bytes += reader->jobs[i].bytes.size;
    wide wanted = smaller(1 + bytes / BYTES_FOR_A_WORKER, MOST_WORKERS);
    return wanted > 1 ? (size_t)larger(smaller(wanted, (wide)sysconf(_SC_NPROCESSORS_ONLN)), 1) : 1;
}

/* Moves the worker's kernels into `binary`, or frees them. */
static bool gather(struct binary *binary, struct binary *found)
{
    size_t count = binary->kernel_count + found->kernel_count;
    struct binary_kernel *kernels = reallocarray(binary->kernels, count + 1, sizeof *kernels);
    if (kernels) {
        binary->kernels = kernels;
        while (found->kernel_count)
            kernels[binary->kernel_count++] = found->kernels[--found->kernel_count];
    }
    found->images = NULL;
    binary_free(found);
    return kernels;
}

bool read_jobs(struct reader *reader)
{
    struct worker workers[MOST_WORKERS];
    atomic_size_t next_job = 0;
    if (!libelf_open(reader->error))
        return false;
    size_t count = 0;
    for (size_t wanted = workers_for(reader); count < wanted; count++) {
        struct worker *worker = &workers[count];
        *worker = (struct worker){.reader = *reader,
                                  .found = *reader->binary,
                                  .next_job = &next_job,
                                  .failed_job = SIZE_MAX,
                                  .is_caller = count == 0};
        worker->reader.binary = &worker->found;
        worker->reader.error = &worker->error;
        if (count && pthread_create(&worker->thread, NULL, work, worker) != 0)
            break;
    }

    /* The earliest fault is reported, so the message does not depend on the threads' timing. */
    size_t failed_job = SIZE_MAX;
    bool gathered = true;
    for (size_t i = 0; i < count; i++) {
        if (workers[i].is_caller)
            work(&workers[i]);
        else
            pthread_join(workers[i].thread, NULL);
        gathered &= gather(reader->binary, &workers[i].found);
        if (workers[i].failed_job < failed_job) {
            failed_job = workers[i].failed_job;
            *reader->error = workers[i].error;
        }
    }
    return failed_job == SIZE_MAX && (gathered || out_of_memory(reader->error));
}
