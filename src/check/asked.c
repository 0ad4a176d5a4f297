#include "check/asked.h"

struct asked *asked_before(const struct launch_check *check, unsigned parts)
{
    const struct launch *launch = &check->record.launch;
    const struct shape cluster = launch->kernel.required_cluster;
    struct range_question form;
    form.guard_count = form.hazard_count = 0;
    const uintptr_t setting[] = {(uintptr_t)check->site,
                                 check->site->edition,
                                 check->tally->root,
                                 check->tally->callee,
                                 check->tally->in_hand,
                                 (uintptr_t)check->subject->device,
                                 (uintptr_t)check->subject->kernel,
                                 (uintptr_t)check->visit->fits,
                                 cluster.axis[X],
                                 cluster.axis[Y],
                                 cluster.axis[Z],
                                 parts,
                                 (uintptr_t)(launch->smem_opt_in +
                                             2 * launch->non_portable_cluster +
                                             4 * launch->cooperative)};
    uintptr_t key[COUNT_OF(setting) + PARTS + 1 + MOST_GUARDS];
    size_t length = COUNT_OF(setting);
    uint64_t bits = 0;
    memcpy(key, setting, sizeof setting);
    for (int part = 0; part < PARTS; part++) {
        const struct formula *value = parts & PART_BIT(part) ? check->launch.part[part] : NULL;
        form.launch.part[part] = value;
        bits |= value ? value->input_bits : 0;
        if (parts & PART_BIT(part))
            key[length++] = (uintptr_t)value;
    }
    if (bits & TUNED_BIT)
        key[length++] = (uintptr_t)check->visit->instance;
    path_add_guards(check, RELATED_GUARDS, &form);
    for (size_t i = 0; i < form.guard_count; i++)
        key[length++] = (uintptr_t)form.guards[i];
    return map_add(check->asked, key, length * sizeof *key, sizeof(struct asked));
}
