/* One row for each compute capability. Only 9.0 was measured; the others are as documented. */
#include "device/catalog.h"

/* clang-format off */

/* Named for the first chip that has them. In the order of struct sm_traits. */
static const struct sm_traits fermi  = { 64, 2, 2, 128,  0, 0,   0, false};
static const struct sm_traits kepler = {256, 4, 4, 256,  0, 0,   0, false};
static const struct sm_traits gp100  = {256, 2, 4, 256,  0, 0,   0, false};
static const struct sm_traits ampere = {256, 4, 4, 128,  0, 0,   0, false};
static const struct sm_traits hopper = {256, 4, 4, 128, 64, 8,   0, true};
static const struct sm_traits gb100  = {256, 4, 4, 128, 64, 0, 128, true};
static const struct sm_traits gb110  = {256, 4, 4, 128, 32, 0, 128, true};
static const struct sm_traits rubin  = {256, 4, 4, 128, 16, 0, 128, true};
static const struct sm_traits gb202  = {256, 4, 4, 128, 24, 0, 128, true};

#define GUIDE    "; programming guide"
#define CCCL     "; CCCL arch_traits.h"
#define NSIGHT   "; Nsight Compute 2026.1"
#define HEADER   "; cuda_occupancy.h"
#define PTXAS    "; ptxas"
#define OUTPUT   "; published device output"
#define TABLES   "; third-party tables"
#define XLA      "; XLA device specs"
#define MEASURED "; measured on an H200"

/* In rising order, with the columns of struct architecture. */
const struct architecture architectures[] = {
    { 20, "Fermi",             65535, 1536,  8,  32, 32,  63,  48,  48, 0, false,       0, &fermi, 
     TABLES OUTPUT},
    { 21, "Fermi",             65535, 1536,  8,  32, 32,  63,  48,  48, 0, false,       0, &fermi, 
     TABLES OUTPUT},
    { 30, "Kepler",        INT32_MAX, 2048, 16,  64, 64,  63,  48,  48, 0, false,       0, &kepler,
     TABLES HEADER OUTPUT},
    { 35, "Kepler",        INT32_MAX, 2048, 16,  64, 64, 255,  48,  48, 0, false,       0, &kepler,
     TABLES HEADER OUTPUT},
    { 37, "Kepler",        INT32_MAX, 2048, 16, 128, 64, 255, 112,  48, 0, false,       0, &kepler,
     TABLES HEADER},
    { 50, "Maxwell",       INT32_MAX, 2048, 32,  64, 64, 255,  64,  48, 0, false,       0, &kepler,
     CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 52, "Maxwell",       INT32_MAX, 2048, 32,  64, 64, 255,  96,  48, 0, false,       0, &kepler,
     CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 53, "Maxwell",       INT32_MAX, 2048, 32,  64, 32, 255,  64,  48, 0, false,       0, &kepler,
     CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 60, "Pascal",        INT32_MAX, 2048, 32,  64, 64, 255,  64,  48, 0, true,        0, &gp100, 
     CCCL NSIGHT HEADER PTXAS TABLES},
    { 61, "Pascal",        INT32_MAX, 2048, 32,  64, 64, 255,  96,  48, 0, true,        0, &kepler,
     CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 62, "Pascal",        INT32_MAX, 2048, 32,  64, 32, 255,  64,  48, 0, true,        0, &kepler,
     CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 70, "Volta",         INT32_MAX, 2048, 32,  64, 64, 255,  96,  96, 0, true,        0, &kepler,
     CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 72, "Volta",         INT32_MAX, 2048, 32,  64, 64, 255,  96,  96, 0, true,        0, &kepler,
     NSIGHT HEADER PTXAS OUTPUT},
    { 75, "Turing",        INT32_MAX, 1024, 16,  64, 64, 255,  64,  64, 0, true,        0, &kepler,
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 80, "Ampere",        INT32_MAX, 2048, 32,  64, 64, 255, 164, 163, 1, true,        0, &ampere,
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 86, "Ampere",        INT32_MAX, 1536, 16,  64, 64, 255, 100,  99, 1, true,        0, &ampere,
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 87, "Ampere",        INT32_MAX, 1536, 16,  64, 64, 255, 164, 163, 1, true,        0, &ampere,
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 88, "Ampere",        INT32_MAX, 1536, 16,  64, 64, 255, 100,  99, 1, true,        0, &ampere,
     CCCL HEADER PTXAS},
    { 89, "Ada Lovelace",  INT32_MAX, 1536, 24,  64, 64, 255, 100,  99, 1, true,        0, &ampere,
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
    { 90, "Hopper",        INT32_MAX, 2048, 32,  64, 64, 255, 228, 227, 1, true,       16, &hopper,
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT MEASURED},
    {100, "Blackwell",     INT32_MAX, 2048, 32,  64, 64, 255, 228, 227, 1, true,       16, &gb100, 
     GUIDE CCCL NSIGHT HEADER PTXAS XLA},
    {103, "Blackwell",     INT32_MAX, 2048, 32,  64, 64, 255, 228, 227, 1, true,       16, &gb110, 
     GUIDE CCCL NSIGHT HEADER PTXAS XLA OUTPUT},
    {107, "Rubin",         INT32_MAX, 1024, 16,  64, 64, 255, 228, 227, 1, true,  UNKNOWN, &rubin, 
     GUIDE XLA},
    {110, "Blackwell",     INT32_MAX, 1536, 24,  64, 64, 255, 228, 227, 1, true,        8, &gb202, 
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
    {120, "Blackwell",     INT32_MAX, 1536, 24,  64, 64, 255, 100,  99, 1, true,  UNKNOWN, &gb202, 
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
    {121, "Blackwell",     INT32_MAX, 1536, 24,  64, 64, 255, 100,  99, 1, true,  UNKNOWN, &gb202, 
     GUIDE CCCL NSIGHT HEADER PTXAS OUTPUT},
};

/* clang-format on */

const size_t architecture_count = COUNT_OF(architectures);
