#include "options/command_table.h"

#define TABLES (BIT(FORMAT_TEXT) | BIT(FORMAT_JSON) | BIT(FORMAT_CSV) | BIT(FORMAT_TSV))
#define RECORDS (TABLES | BIT(FORMAT_SH))
#define LAUNCH "[BLOCK | '<<<GRID, BLOCK[, SMEM]>>>' | CODE]"

const char format_names[NAMED_FORMATS][6] = {"text", "json", "csv", "tsv",
                                             "sh",   "cuda", "svg", "sarif"};

const struct command_info commands[COMMANDS] = {
    [GRID] = {"grid", "SIZE", "Compute the grid that covers some data",
              "  cudacfg grid 3000 --block 256\n"
              "  cudacfg grid 3840x2160                    pick a block, and say why\n"
              "  cudacfg grid 1e6 -b 128 -b 256 -b 512     compare blocks\n"
              "  cudacfg grid 1920x1080 --format cuda      code to paste\n"
              "  blocks=$(cudacfg grid \"$n\" -b 256 -q) || exit\n",
              1, RECORDS | BIT(FORMAT_CUDA)},
    [VALIDATE] = {"validate", LAUNCH, "Say whether a launch runs and is safe, and how to fix it",
                  "  cudacfg validate 32x32x2\n"
                  "  cudacfg validate '<<<n/256, 256>>>' -D n=1000 --size n\n"
                  "  cudacfg validate 'k<<<dim3(4, (h + 7) / 8), dim3(32, 8)>>>(p)' -D h=1..\n"
                  "  cudacfg validate 512 --regs 162 -d t4,a100,rtx5090\n"
                  "  cudacfg validate 512 --binary ./app --kernel softmax\n",
                  1, RECORDS | BIT(FORMAT_CUDA)},
    [MAP] = {"map", LAUNCH, "Show which thread gets which index, computed on the host",
             "  cudacfg map --grid 2 --block 3\n"
             "  cudacfg map -n 1920x1080 -b 16x16 --element 1000x500\n"
             "  cudacfg map -n 20x6 -b 8x4 --draw\n",
             1, RECORDS | BIT(FORMAT_SVG)},
    [PROBE] = {"probe", LAUNCH, "Run the launch on a GPU, and check every thread's index",
               "  cudacfg probe --grid 2 --block 3\n"
               "  cudacfg probe -g 2^24 -b 256 --index-type int32 --limit 0\n",
               1, RECORDS | BIT(FORMAT_SVG)},
    [OCCUPANCY] = {"occupancy", LAUNCH, "Count the blocks that an SM holds, and what limits them",
                   "  cudacfg occupancy -b 256 --regs 72 --smem 16KiB -d a100\n"
                   "  cudacfg occupancy --regs 72 -d rtx4090    every block size\n",
                   1, RECORDS | BIT(FORMAT_SVG)},
    [DEVICE] = {"device", "[TARGET]", "Show a GPU's limits, or list the known GPUs",
                "  cudacfg device\n"
                "  cudacfg device 'RTX 4090'\n"
                "  cudacfg device --json > gpu.json          then use -d gpu.json anywhere\n"
                "  cudacfg device --list\n",
                1, RECORDS},
    [KERNELS] = {"kernels", "FILE [PATTERN]", "List the kernels in a compiled file",
                 "  cudacfg kernels ./app\n"
                 "  cudacfg kernels libfoo.so softmax -d h100\n",
                 2, TABLES},
    [BATCH] = {"batch", "[FILE]", "Validate each row of a table whose columns are options",
               "  cudacfg batch launches.csv -d a100\n"
               "  printf 'num_warps,n_regs\\n8,255\\n16,255\\n' | cudacfg batch -d h100\n",
               1, TABLES},
    [CHECK] = {"check", "[PATH]...", "Find the launches in source files, and say where each breaks",
               "  cudacfg check src/\n"
               "  cudacfg check src/ -I include -D batch=1..4096 -d a100,h100\n"
               "  cudacfg check -p build                    with each file's own flags\n"
               "  cudacfg check -p build --write-baseline .cudacfg-baseline\n"
               "  cudacfg check -p build --baseline .cudacfg-baseline --strict\n"
               "  cudacfg check . --format sarif > cudacfg.sarif\n",
               0, TABLES | BIT(FORMAT_SARIF)},
    [RUN] = {"run", "[OPTION]... -- PROGRAM [ARGUMENT]...",
             "Run a program, and explain each launch that CUDA refuses",
             "  cudacfg run -- python train.py\n"
             "  cudacfg run -d t4,rtx4090 -- ./app        would these GPUs run it?\n"
             "  cudacfg run -o launches.csv --format csv -- ./app\n",
             0, TABLES},
    [EXPLAIN] = {"explain", "[RULE]", "Show what a rule means and how to fix it, or list the rules",
                 "  cudacfg explain\n"
                 "  cudacfg explain grid-dimension\n",
                 1, TABLES},
};
