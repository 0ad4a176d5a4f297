#include "output/svg.h"
#include "report/occupancy_report.h"
#include "report/result_text.h"

enum { PANELS = 3, PANEL_WIDTH = 250, PANEL_HEIGHT = 170, LEFT = 56, GAP = 60, TOP = 76 };

struct curve {
    const char *label;
    enum resource varied; /* BY_WARPS varies the block */
    uint64_t step, most;  /* the curve is flat within each step */
    uint64_t tick, unit;
    uint64_t current; /* UNKNOWN if there is none to mark */
};

static double fraction_at(const struct result *result, enum resource varied, uint64_t value)
{
    struct launch launch = result->launch;
    wide threads = varied == BY_WARPS ? value : shape_volume(result->verdict.geometry.block);
    if (varied == BY_REGISTERS)
        launch.kernel.regs = value;
    if (varied == BY_SHARED_MEMORY) {
        launch.kernel.static_smem = 0;
        launch.smem = value;
        launch.smem_opt_in = true;
    }
    struct occupancy occupancy = occupancy_of(&launch, threads, result->subject.device);
    return occupancy_fraction(&occupancy, result->subject.device);
}

static double x_of(const struct curve *curve, uint64_t value)
{
    return PANEL_WIDTH * (double)smaller(value, curve->most) / (double)curve->most;
}

static double y_of(double fraction)
{
    return PANEL_HEIGHT * (1 - fraction);
}

static void print_axes(const struct curve *curve)
{
    for (int percent = 0; percent <= 100; percent += 25) {
        double y = y_of(percent / 100.0);
        printf("<path d=\"M0 %.1fH%d\" stroke=\"" SVG_FAINT "\"/>\n", y, PANEL_WIDTH);
        svg_text(-6, y + 4, "end", word_printf("%d%%", percent).s);
    }
    for (uint64_t value = 0; value <= curve->most; value += curve->tick) {
        printf("<path d=\"M%.1f %dv4\" stroke=\"" SVG_INK "\"/>\n", x_of(curve, value),
               PANEL_HEIGHT);
        svg_text(x_of(curve, value), PANEL_HEIGHT + SVG_LINE, "middle",
                 decimal(value / curve->unit).s);
    }
    svg_text(PANEL_WIDTH / 2.0, PANEL_HEIGHT + 2 * SVG_LINE, "middle", curve->label);
}

static void print_curve(const struct result *result, const struct curve *curve)
{
    double level = fraction_at(result, curve->varied, curve->step);
    printf("<path fill=\"none\" stroke=\"" SVG_BLUE "\" stroke-width=\"2\" d=\"M0 %.1f",
           y_of(level));
    for (uint64_t value = curve->step; value < curve->most; value += curve->step) {
        double next =
            fraction_at(result, curve->varied, (uint64_t)smaller(value + curve->step, curve->most));
        if (next != level)
            printf("H%.1fV%.1f", x_of(curve, value), y_of(next));
        level = next;
    }
    printf("H%d\"/>\n", PANEL_WIDTH);
    if (known(curve->current))
        printf("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"5\" fill=\"" SVG_RED "\" stroke=\"white\"/>\n",
               x_of(curve, curve->current), y_of(occupancy_report_of(result).fraction));
}

static void describe(const struct result *result, struct text *title)
{
    const struct launch *launch = &result->launch;
    if (result->subject.kernel)
        text_add(title, "%.80s: ", result->subject.kernel->name);
    text_add(title, "%.3g%% occupancy", 100 * occupancy_report_of(result).fraction);
    text_add(title, " at block %s, %s, %s of shared memory",
             shape_text(result->verdict.geometry.block).s,
             known(launch->kernel.regs) ? counted(launch->kernel.regs, "register").s
                                        : "registers not given",
             counted(launch_smem(launch), "byte").s);
}

void print_occupancy_svg(const struct result *result)
{
    const struct device *device = result->subject.device;
    const struct limits *limits = &device->limits;
    const uint64_t kib = 1024;
    const struct curve curves[PANELS] = {
        {"threads in a block", BY_WARPS, WARP_SIZE, limits->max_threads_per_block,
         limits->max_threads_per_block / 4, 1,
         narrow(shape_volume(result->verdict.geometry.block))},
        {"registers for each thread", BY_REGISTERS, 1, limits->max_regs_per_thread,
         (limits->max_regs_per_thread + 1) / 8, 1, result->launch.kernel.regs},
        {"shared memory of a block, KiB (opted in above 48)", BY_SHARED_MEMORY,
         device->traits.smem_unit, limits->smem_per_block_optin,
         narrow(round_up(limits->smem_per_block_optin / 8, (wide)16 * kib)), kib,
         launch_smem(&result->launch)},
    };
    struct text title = {0};
    struct text target = {0};
    describe(result, &title);
    describe_target(device, &target);
    svg_open(LEFT + PANELS * (PANEL_WIDTH + GAP), TOP + PANEL_HEIGHT + 3 * SVG_LINE, title.s,
             target.s);
    for (int i = 0; i < PANELS; i++) {
        printf("<g transform=\"translate(%d %d)\">\n", LEFT + i * (PANEL_WIDTH + GAP), TOP);
        print_axes(&curves[i]);
        print_curve(result, &curves[i]);
        puts("</g>");
    }
    svg_close();
}
