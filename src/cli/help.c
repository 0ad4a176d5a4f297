#include "cli/help.h"

#include "config.h"
#include "options/options.h"

void print_overview(FILE *out)
{
    fputs("cudacfg computes and checks CUDA launch configurations, with or without a GPU.\n\n"
          "Examples:\n"
          "  cudacfg grid 3000 --block 256       12 blocks, 3072 threads, 72 idle\n"
          "  cudacfg validate 32x32x2            2048 threads; the limit is 1024\n"
          "  cudacfg probe --grid 2 --block 3    six rows, from a real kernel\n"
          "  cudacfg check src/                  at what size each launch breaks\n"
          "  cudacfg run -- python train.py      which launch failed, where and why\n\n"
          "Usage: cudacfg COMMAND [OPTION]...\n\n",
          out);
    for (int command = 0; command < COMMANDS; command++)
        fprintf(out, "  %-11s%s\n", commands[command].name, commands[command].summary);
    fputs("\nExit status: 0 valid, 1 invalid, 2 bad input, 3 GPU, driver or output failure.\n"
          "See 'cudacfg COMMAND --help', 'cudacfg --version' and 'man cudacfg'.\n",
          out);
}

void add_format_names(enum command command, struct text *text)
{
    for (int format = 0; format < NAMED_FORMATS; format++)
        if (commands[command].formats & BIT(format))
            text_list(text, format_names[format]);
}

void print_help(enum command command)
{
    const struct command_info *info = &commands[command];
    printf("%s.\n\nExamples:\n%s\nUsage: cudacfg %s %s%s\n\n", info->summary, info->examples,
           info->name, info->operands, command == RUN ? "" : " [OPTION]...");
    struct text formats = {0};
    add_format_names(command, &formats);
    for (int id = 0; id < OPTIONS; id++) {
        const struct option_info *option = &options[id];
        if (option_applies((enum option_id)id, command))
            printf("  %-4s%-25s%s\n", option->letter ? word_printf("-%c,", option->letter).s : "",
                   word_printf("--%s %s", option->name, option->value).s,
                   id == OPTION_FORMAT ? formats.s : option->help);
    }
}

void print_version(void)
{
    puts("cudacfg " VERSION " (" CUDA_SUPPORT ")");
}
