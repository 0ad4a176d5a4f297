#include "recorder/recorder.h"

#include <errno.h>

int initialize(void)
{
    static atomic_flag has_started = ATOMIC_FLAG_INIT;
    int own_errno = errno;
    if (!atomic_flag_test_and_set(&has_started) && channel_open()) {
        if (!driver_open())
            report_trouble("the NVIDIA driver lacks a call that the recorder needs");
        else if (cupti_start())
            record_start_of_watch();
    }
    errno = own_errno;
    return 1;
}
