/* Products, the names that their drivers report, and their SM counts. */
#include "device/catalog.h"

/* clang-format off */

#define OUTPUT         "; published device output"
#define OWNER          "; an owner's report"
#define XLA            "; XLA device specs"
#define SIBLING        "; the same chip as the 40 GB part"
#define CC_UNCONFIRMED "; compute capability not confirmed"
#define MEASURED       "; measured"

const struct product products[] = {
    {"k80",                "Tesla K80",                                      37,  13, OUTPUT},
    {"jetson-nano",        "NVIDIA Tegra X1",                                53,   1, OUTPUT},
    {"p100",               "Tesla P100-PCIE-16GB",                           60,  56, OUTPUT},
    {"gtx1050",            "GeForce GTX 1050",                               61,   5, OUTPUT},
    {"gtx1080ti",          "NVIDIA GeForce GTX 1080 Ti",                     61,  28, OUTPUT},
    {"gtx1080",            "GeForce GTX 1080",                               61,  20, OUTPUT},
    {"jetson-tx2",         "NVIDIA Tegra X2",                                62,   2, OUTPUT},
    {"v100",               "Tesla V100-SXM2-16GB",                           70,  80, OUTPUT},
    {"v100-pcie",          "Tesla V100-PCIE-16GB",                           70,  80, OUTPUT},
    {"jetson-xavier-nx",   "Xavier",                                         72,   6, OUTPUT},
    {"jetson-agx-xavier",  "Xavier",                                         72,   8, OUTPUT},
    {"v100-32gb",          "Tesla V100-SXM2-32GB",                           70,  80, OUTPUT},
    {"t4",                 "Tesla T4",                                       75,  40, OUTPUT},
    {"rtx2080ti",          "NVIDIA GeForce RTX 2080 Ti",                     75,  68, OUTPUT},
    {"gtx1650ti",          "NVIDIA GeForce GTX 1650 Ti",                     75,  16, OUTPUT},
    {"gtx1660ti",          "NVIDIA GeForce GTX 1660 Ti",                     75,  24, OUTPUT},
    {"rtx2060",            "NVIDIA GeForce RTX 2060",                        75,  30, OWNER},
    {"t1200-laptop",       "NVIDIA T1200 Laptop GPU",                        75,  16, OUTPUT},
    {"a30",                "NVIDIA A30",                                     80,  56, OUTPUT},
    {"a100",               "NVIDIA A100-SXM4-40GB",                          80, 108, OUTPUT},
    {"a100-pcie",          "NVIDIA A100-PCIE-40GB",                          80, 108, OUTPUT},
    {"a100-80gb",          "NVIDIA A100-SXM4-80GB",                          80, 108, SIBLING},
    {"a100-pcie-80gb",     "NVIDIA A100 80GB PCIe",                          80, 108, SIBLING},
    {"a10",                "NVIDIA A10",                                     86,  72, OWNER},
    {"a10g",               "NVIDIA A10G",                                    86,  80, OUTPUT},
    {"a40",                "NVIDIA A40",                                     86,  84, OUTPUT},
    {"rtx-a6000",          "NVIDIA RTX A6000",                               86,  84, OUTPUT},
    {"rtx3060",            "NVIDIA GeForce RTX 3060",                        86,  28, OUTPUT},
    {"rtx3060ti",          "NVIDIA GeForce RTX 3060 Ti",                     86,  38, OUTPUT},
    {"rtx3070",            "NVIDIA GeForce RTX 3070",                        86,  46, OUTPUT},
    {"rtx3080",            "NVIDIA GeForce RTX 3080",                        86,  68, OUTPUT},
    {"rtx3090",            "GeForce RTX 3090",                               86,  82, OUTPUT},
    {"rtx3090ti",          "NVIDIA GeForce RTX 3090 Ti",                     86,  84, OUTPUT},
    {"rtx-a5000",          "NVIDIA RTX A5000",                               86,  64, OUTPUT},
    {"rtx3080ti",          "NVIDIA GeForce RTX 3080 Ti",                     86,  80, OWNER},
    {"rtx3060-laptop",     "NVIDIA GeForce RTX 3060 Laptop GPU",             86,  30, OWNER},
    {"rtx3070ti-laptop",   "NVIDIA GeForce RTX 3070 Ti Laptop GPU",          86,  46, OUTPUT},
    {"rtx3080-laptop",     "NVIDIA GeForce RTX 3080 Laptop GPU",             86,  48, OUTPUT},
    {"rtx-a3000-laptop",   "NVIDIA RTX A3000 12GB Laptop GPU",               86,  32, OUTPUT},
    {"jetson-orin-nano",   "Orin",                                           87,   8, OWNER},
    {"jetson-agx-orin",    "Orin",                                           87,  16, OUTPUT OWNER},
    {"l4",                 "NVIDIA L4",                                      89,  58, OUTPUT},
    {"l40",                "NVIDIA L40",                                     89, 142, OUTPUT CC_UNCONFIRMED},
    {"l40s",               "NVIDIA L40S",                                    89, 142, OUTPUT},
    {"rtx6000-ada",        "NVIDIA RTX 6000 Ada Generation",                 89, 142, OWNER},
    {"rtx4060",            "NVIDIA GeForce RTX 4060",                        89,  24, OUTPUT OWNER},
    {"rtx4060ti",          "NVIDIA GeForce RTX 4060 Ti",                     89,  34, OWNER},
    {"rtx4070",            "NVIDIA GeForce RTX 4070",                        89,  46, OUTPUT OWNER},
    {"rtx4070super",       "NVIDIA GeForce RTX 4070 SUPER",                  89,  56, OUTPUT OWNER},
    {"rtx4070ti",          "NVIDIA GeForce RTX 4070 Ti",                     89,  60, OWNER CC_UNCONFIRMED},
    {"rtx4080",            "NVIDIA GeForce RTX 4080",                        89,  76, OUTPUT},
    {"rtx4090",            "NVIDIA GeForce RTX 4090",                        89, 128, OUTPUT},
    {"rtx4070ti-super",    "NVIDIA GeForce RTX 4070 Ti SUPER",               89,  66, OUTPUT},
    {"rtx4080super",       "NVIDIA GeForce RTX 4080 SUPER",                  89,  80, OWNER},
    {"rtx4050-laptop",     "NVIDIA GeForce RTX 4050 Laptop GPU",             89,  20, OUTPUT},
    {"rtx4060-laptop",     "NVIDIA GeForce RTX 4060 Laptop GPU",             89,  24, OUTPUT},
    {"rtx4070-laptop",     "NVIDIA GeForce RTX 4070 Laptop GPU",             89,  36, OWNER},
    {"rtx4080-laptop",     "NVIDIA GeForce RTX 4080 Laptop GPU",             89,  58, OWNER},
    {"rtx4090-laptop",     "NVIDIA GeForce RTX 4090 Laptop GPU",             89,  76, OUTPUT},
    {"h100-sxm",           "NVIDIA H100 80GB HBM3",                          90, 132, OUTPUT MEASURED},
    {"h100-pcie",          "NVIDIA H100 PCIe",                               90, 114, OUTPUT},
    {"h100-nvl",           "NVIDIA H100 NVL",                                90, 132, OUTPUT},
    {"h800",               "NVIDIA H800",                                    90, 132, OWNER},
    {"h20",                "NVIDIA H20",                                     90,  78, OUTPUT},
    {"h200",               "NVIDIA H200",                                    90, 132, OUTPUT OWNER MEASURED},
    {"gh200",              "NVIDIA GH200 480GB",                             90, 132, OUTPUT},
    {"b200",               "NVIDIA B200",                                   100, 148, OUTPUT},
    {"gb200",              "NVIDIA GB200",                                  100, 152, XLA},
    {"b300",               "NVIDIA B300 SXM6 AC",                           103, 148, OUTPUT OWNER},
    {"gb300",              "NVIDIA GB300",                                  103, 152, XLA},
    {"jetson-thor",        "NVIDIA Thor",                                   110,  20, OUTPUT},
    {"rtx5060",            "NVIDIA GeForce RTX 5060",                       120,  30, OUTPUT},
    {"rtx5060ti",          "NVIDIA GeForce RTX 5060 Ti",                    120,  36, OUTPUT},
    {"rtx5070",            "NVIDIA GeForce RTX 5070",                       120,  48, OUTPUT OWNER CC_UNCONFIRMED},
    {"rtx5070ti",          "NVIDIA GeForce RTX 5070 Ti",                    120,  70, OUTPUT},
    {"rtx5080",            "NVIDIA GeForce RTX 5080",                       120,  84, OUTPUT},
    {"rtx5090",            "NVIDIA GeForce RTX 5090",                       120, 170, OUTPUT},
    {"rtx-pro-6000",       "NVIDIA RTX PRO 6000 Blackwell Server Edition",  120, 188, OWNER OUTPUT},
    {"rtx5050-laptop",     "NVIDIA GeForce RTX 5050 Laptop GPU",            120,  20, OUTPUT},
    {"rtx5070-laptop",     "NVIDIA GeForce RTX 5070 Laptop GPU",            120,  36, OWNER},
    {"rtx5090-laptop",     "NVIDIA GeForce RTX 5090 Laptop GPU",            120,  82, OWNER},
    {"gb10",               "NVIDIA GB10",                                   121,  48, OWNER},
};

/* clang-format on */

const size_t product_count = COUNT_OF(products);

const struct alias aliases[] = {
    {"h100", "h100-sxm"},  {"h100-sxm5", "h100-sxm"}, {"a100-40gb", "a100"},  {"a100-sxm", "a100"},
    {"dgx-spark", "gb10"}, {"sm_101", "sm_110"},      {"sm_101a", "sm_110a"}, {"10.1", "sm_110"},
};

const size_t alias_count = COUNT_OF(aliases);
