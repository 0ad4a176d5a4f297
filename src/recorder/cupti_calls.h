/* The part of CUPTI's stable interface that is used. Many toolkits come without its headers. */
#ifndef RECORDER_CUPTI_CALLS_H
#define RECORDER_CUPTI_CALLS_H

#include <stdint.h>

enum { DOMAIN_DRIVER = 1, DOMAIN_RUNTIME = 2, SITE_ENTER = 0, SITE_EXIT = 1 };
enum { CUPTI_HAS_A_SUBSCRIBER = 39 };

struct callback_data {
    int site;
    const char *function;
    const void *parameters;
    const int *result;
    const char *symbol; /* of a launch; of any other call it is not to be read */
    void *context;
};

typedef void cupti_callback(void *unused, int domain, uint32_t id,
                            const struct callback_data *data);
typedef int cupti_subscribe(void **subscriber, cupti_callback *callback, void *unused);
typedef int cupti_enable(uint32_t enable, void *subscriber, int domain, uint32_t id);

#endif
