/* Live GPUs and their cache, over a pretended cudart and a pretended /proc and /dev. */
#include "device/target.h"
#include "support/unit.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
    cudaError_t status;
    int driver_version, gpus, major, queries;
} machine;

static char root[64];
static struct device device;
static struct error error;

cudaError_t cudaGetDeviceCount(int *count)
{
    machine.queries++;
    *count = machine.gpus;
    return machine.status;
}

cudaError_t cudaDriverGetVersion(int *driverVersion)
{
    *driverVersion = machine.driver_version;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop,
                                    int device_number) // NOLINT(*-parameter-name)
{
    *prop = (struct cudaDeviceProp){.name = "Pretended",
                                    .major = machine.major,
                                    .multiProcessorCount = 100 + device_number,
                                    .maxThreadsPerBlock = 1024,
                                    .maxThreadsDim = {1024, 1024, 64},
                                    .maxGridSize = {INT32_MAX, 65535, 65535},
                                    .sharedMemPerBlock = 49152,
                                    .sharedMemPerBlockOptin = 300000,
                                    .clusterLaunch = 1};
    return cudaSuccess;
}

const char *cudaGetErrorString(cudaError_t status) // NOLINT(*-parameter-name)
{
    return status == cudaErrorUnknown ? "unknown error" : "other error";
}

const char *cudaGetErrorName(cudaError_t status) // NOLINT(*-parameter-name)
{
    return status == cudaErrorUnknown ? "cudaErrorUnknown" : "cudaErrorOther";
}

static void in_root(const char *script)
{
    struct text command = {0};
    text_add(&command, "cd %s && %s", root, script);
    assert_int_equal(system(command.s), 0); // NOLINT(cert-env33-c): the scripts are our own
}

static int build_machine(void **state __attribute__((unused)))
{
    snprintf(root, sizeof root, "/tmp/cudacfg-test-XXXXXX");
    if (!mkdtemp(root))
        return -1;
    in_root(
        "mkdir -p proc/driver/nvidia/gpus/slot proc/driver/nvidia/capabilities/gpu0/mig "
        "proc/sys/kernel/random dev/nvidia-caps tmp etc && echo 580 >proc/driver/nvidia/version && "
        "echo GPU-1 >proc/driver/nvidia/gpus/slot/information && echo 1 "
        ">proc/sys/kernel/random/boot_id && "
        "touch dev/nvidia0 dev/nvidia1 dev/nvidia-caps/nvidia-cap2 etc/ld.so.cache");
    setenv("XDG_CACHE_HOME", word_printf("%s/home/cache", root).s, 1);
    static const char *const unset[] = {"CUDACFG_DEVICE", "CUDA_VISIBLE_DEVICES",
                                        "CUDA_DEVICE_ORDER", "CUDA_MPS_PIPE_DIRECTORY"};
    for (size_t i = 0; i < COUNT_OF(unset); i++)
        unsetenv(unset[i]);
    machine = (__typeof__(machine)){.driver_version = 13000, .gpus = 2, .major = 9};
    return 0;
}

static int remove_machine(void **state __attribute__((unused)))
{
    in_root("rm -r \"$PWD\"");
    return 0;
}

static bool find(const char *name)
{
    return target_find(name, &(struct target_options){true, root, NULL}, &device, &error);
}

static enum device_source source(void)
{
    assert_true(find(NULL));
    return device.source;
}

static void assert_fails(const char *name, const char *message)
{
    assert_false(find(name));
    assert_int_equal(error.status, STATUS_FAILURE);
    assert_contains(error.message.s, message);
    assert_contains(error.message.s, "-d portable");
}

TEST(tells_missing_old_and_broken_drivers_apart)
{
    machine.status = cudaErrorInsufficientDriver;
    machine.driver_version = 0;
    assert_true(find(NULL) && device.portable);
    assert_fails("0", "no NVIDIA driver");
    machine.driver_version = 11040;
    assert_fails(NULL, "too old: it supports CUDA 11.4");
    machine.status = cudaErrorNoDevice;
    assert_true(find(NULL) && device.portable);
    assert_fails("0", "no GPU");
    machine.status = cudaErrorUnknown;
    assert_fails(NULL, "cudaErrorUnknown");
    machine.status = cudaSuccess;
    assert_fails("2", "sees 2 GPUs");
}

TEST(a_named_target_never_starts_cuda)
{
    assert_true(find("h100") && find("sm_86") && find("portable"));
    setenv("CUDACFG_DEVICE", "t4", 1);
    assert_true(find(NULL) && device.cc == 75);
    assert_int_equal(machine.queries, 0);
}

TEST(a_newer_gpu_has_its_own_limits_and_says_what_is_assumed)
{
    machine.major = 15;
    assert_true(find("1"));
    assert_int_equal(device.cc, 150);
    assert_int_equal(device.assumed_cc, 121);
    assert_int_equal(device.limits.smem_per_block_optin, 300000);
    assert_int_equal(device.limits.sm_count, 101);
    assert_int_equal(device.limits.max_nonportable_cluster_size, UNKNOWN);
}

TEST(each_gpu_is_asked_once)
{
    for (int round = 0; round < 2; round++) {
        assert_true(find("0") && device.limits.sm_count == 100);
        assert_true(find("1") && device.limits.sm_count == 101);
        assert_int_equal(device.source, round ? SOURCE_CACHE : SOURCE_LIVE);
    }
    assert_int_equal(machine.queries, 2);
    assert_true(target_find("0", &(struct target_options){false, root, NULL}, &device, &error));
    assert_int_equal(device.source, SOURCE_LIVE);
}

TEST(any_change_or_damage_is_a_miss)
{
    static const char *const changes[] = {
        "true",
        "echo 2 >proc/sys/kernel/random/boot_id",
        "echo 590 >proc/driver/nvidia/version",
        "echo GPU-2 >proc/driver/nvidia/gpus/slot/information",
        "rm dev/nvidia0",
        "touch -d 2001-01-01 etc/ld.so.cache",
        "sed -i s/Pretended/Pretender/ home/cache/cudacfg/*",
        "truncate -s 100 home/cache/cudacfg/*",
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        in_root(changes[i]);
        assert_int_equal(source(), SOURCE_LIVE);
        assert_int_equal(source(), SOURCE_CACHE);
    }
    static const char *const variables[][2] = {{"CUDA_VISIBLE_DEVICES", "1"},
                                               {"CUDA_VISIBLE_DEVICES", "1,0"},
                                               {"CUDA_DEVICE_ORDER", "PCI_BUS_ID"}};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        setenv(variables[i][0], variables[i][1], 1);
        assert_int_equal(source(), SOURCE_LIVE);
        assert_int_equal(source(), SOURCE_CACHE);
    }
}

TEST(the_driver_is_asked_where_identity_is_unclear)
{
    static const char *const signs[] = {"proc/driver/nvidia/capabilities/gpu0/mig/gi1",
                                        "dev/nvidia-caps/nvidia-cap12", "tmp/nvidia-mps/control"};
    source();
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        in_root(word_printf("mkdir -p %s", signs[i]).s);
        assert_int_equal(source(), SOURCE_LIVE);
        in_root(word_printf("rmdir %s", signs[i]).s);
        assert_int_equal(source(), SOURCE_CACHE);
    }
    static const char *const variables[][2] = {{"CUDA_VISIBLE_DEVICES", "MIG-1"},
                                               {"CUDA_MPS_PIPE_DIRECTORY", "/x"}};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        setenv(variables[i][0], variables[i][1], 1);
        assert_true(source() == SOURCE_LIVE && source() == SOURCE_LIVE);
        unsetenv(variables[i][0]);
    }
}

TEST(only_the_uuid_identifies_a_gpu)
{
    source();
    in_root("echo 'IRQ: 41' >>proc/driver/nvidia/gpus/slot/information");
    assert_int_equal(source(), SOURCE_CACHE);
    in_root("echo 'GPU-?' >proc/driver/nvidia/gpus/slot/information");
    assert_true(source() == SOURCE_LIVE && source() == SOURCE_LIVE);
}

TEST(a_home_that_cannot_be_written_is_a_silent_miss)
{
    in_root("touch home");
    assert_true(source() == SOURCE_LIVE && source() == SOURCE_LIVE);
}

#define ON_MACHINE(test) cmocka_unit_test_setup_teardown(test, build_machine, remove_machine)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_MACHINE(tells_missing_old_and_broken_drivers_apart),
        ON_MACHINE(a_named_target_never_starts_cuda),
        ON_MACHINE(a_newer_gpu_has_its_own_limits_and_says_what_is_assumed),
        ON_MACHINE(each_gpu_is_asked_once),
        ON_MACHINE(any_change_or_damage_is_a_miss),
        ON_MACHINE(the_driver_is_asked_where_identity_is_unclear),
        ON_MACHINE(only_the_uuid_identifies_a_gpu),
        ON_MACHINE(a_home_that_cannot_be_written_is_a_silent_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
