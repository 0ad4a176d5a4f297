#include "judge/judge.h"

#include "core/occupancy.h"
#include "core/pick.h"
#include "device/catalog.h"

bool judge_launch(const struct launch *launch, const struct subject *subject, struct result *result,
                  struct error *error)
{
    result->subject = *subject;
    result->launch = *launch;
    text_clear(&result->why);
    if (subject->arch)
        result->launch.kernel = kernel_overridden(subject->kernel->resources, &launch->kernel);
    else if (subject->kernel)
        result->launch.kernel.image = IMAGE_MISSING;
    if (!shape_given(launch->block))
        result->launch.block = pick_block(&result->launch, subject->device, &result->why);
    return check_rules(&result->launch, subject->device, &result->verdict, error);
}

static void find_other_gpus(const struct result *result, struct advice *advice)
{
    struct launch launch = result->launch;
    launch.smem_opt_in = true;
    for (size_t i = 0; i < product_count && i < COUNT_OF(advice->fits_on); i++) {
        const struct arch *arch = result->subject.arch;
        struct device device = device_of_product(&products[i]);
        struct verdict verdict;
        struct error unanswered;
        if ((!arch || arch_preference(*arch, device.cc)) &&
            check_rules(&launch, &device, &verdict, &unanswered) && verdict.valid)
            advice->fits_on[advice->fit_count++] = products[i].name;
    }
}

void result_advise(const struct result *result, struct advice *advice)
{
    const struct verdict *verdict = &result->verdict;
    advice->fit_count = 0;
    advice->has_fix =
        !verdict->valid && fix_find(&result->launch, verdict, result->subject.device, &advice->fix);
    if (advice->has_fix)
        fix_steps(&advice->fix, &result->launch, &advice->steps);
    else if (!verdict_runs(verdict))
        find_other_gpus(result, advice);
}

struct shape result_grid(const struct result *result)
{
    const struct geometry *geometry = &result->verdict.geometry;
    if (!shape_given(result->launch.grid) && geometry->has_size &&
        shape_volume(geometry->block) == 0)
        return NO_SHAPE;
    return geometry->grid;
}

wide result_idle_threads(const struct result *result)
{
    const struct geometry *geometry = &result->verdict.geometry;
    return geometry->has_size ? geometry_idle_threads(geometry) : WIDE_MAX;
}

uint64_t result_blocks_per_sm(const struct result *result)
{
    if (verdict_has(&result->verdict, RULE_NO_KERNEL_IMAGE))
        return 0;
    if (verdict_has(&result->verdict, RULE_UNKNOWN_RESOURCES))
        return UNKNOWN;
    wide threads = shape_volume(result->verdict.geometry.block);
    return occupancy_of(&result->launch, threads, result->subject.device).blocks;
}
