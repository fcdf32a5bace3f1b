/* The sensors and counters of machines that are not at hand, in made-up folders. */
#include "base/file.h"
#include "base/text.h"
#include "engine/sensors/monitor.h"
#include "engine/sensors/sensor.h"
#include "samples.h"

#include <dlfcn.h>
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#define ADDRESS "0000:01:00.0"
#define CARD "bus/pci/devices/" ADDRESS "/"
#define HWMON CARD "hwmon/hwmon1/"
#define CHIP "class/hwmon/hwmon0/"
#define HEAT CLA_LIMIT_HEAT
#define DANGER (CLA_LIMIT_HEAT | CLA_LIMIT_CRITICAL)

static char *make_path(const char *name)
{
    char *path = g_build_filename(sample_folder(), "sys", name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *root = g_build_filename(sample_folder(), "sys", NULL);

    g_setenv("CLARENA_SYSFS", root, TRUE);
    g_mkdir_with_parents(folder, 0700);
    return path;
}

/* @files is "NAME=TEXT;NAME=TEXT". */
static void put(const char *folder, const char *files)
{
    g_auto(GStrv) each = g_strsplit(files, ";", -1);

    for (char **file = each; *file; file++) {
        g_auto(GStrv) parts = g_strsplit(*file, "=", 2);
        g_autofree char *name = g_strconcat(folder, parts[0], NULL);
        g_autofree char *path = make_path(name);

        g_assert_true(g_file_set_contents_full(path, parts[1], -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                               0600, NULL));
    }
}

static void add_to_log(const char *text)
{
    g_autofree char *path = make_path("../dev/kmsg");
    FILE *file = fopen(path, "a");

    fputs(text, file);
    fclose(file);
}

static ClaReadings *read_all(const ClaSensor *sensor)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(cla_record_unref);

    for (; sensor->read; sensor++) {
        g_ptr_array_add(all, cla_readings_new());
        sensor->read(&(ClaSensorState){.address = ADDRESS}, all->pdata[all->len - 1]);
    }
    return cla_readings_fold(all);
}

typedef struct {
    const char *name;
    const ClaSensor *sensors;
    const char *folder;
    const char *files;
    double temperature;
    guint limits;
} Heat;

#define RADEON "temp2_crit=110000;temp2_emergency=115000;temp2_input="
#define INTEL "name=coretemp;temp1_crit=100000;"
#define NVML_13                                                                                    \
    "Temperature=;TemperatureThreshold=;CurrentClocksThrottleReasons=;UtilizationRates=0;"         \
    "FieldValues=-8 -2;"

/* clang-format off */
static const Heat heats[] = {
    {"radeon-cool", cla_card_sensors, HWMON, RADEON "80000", 80, 0},
    {"radeon-at-its-limit", cla_card_sensors, HWMON, RADEON "110000", 110, HEAT},
    {"radeon-in-danger", cla_card_sensors, HWMON, RADEON "113000", 113, DANGER},
    {"polaris-in-danger", cla_card_sensors, HWMON, "name=amdgpu;temp1_crit=94000;temp1_input=92000", 92, DANGER},
    {"laptop-at-its-limit", cla_cpu_sensors, CHIP, INTEL "temp1_input=100000;temp1_crit_alarm=0", 100, HEAT},
    {"laptop-in-danger", cla_cpu_sensors, CHIP, INTEL "temp1_input=100000;temp1_crit_alarm=1", 100, DANGER},
    {"old-alarm", cla_cpu_sensors, CHIP, INTEL "temp1_input=70000;temp1_crit_alarm=1", 70, 0},
    {"zen-cool", cla_cpu_sensors, CHIP, "name=k10temp;temp1_input=85000", 85, 0},
    {"zen-at-its-limit", cla_cpu_sensors, CHIP, "name=k10temp;temp1_input=95000", 95, HEAT},
    {"zen-with-an-offset", cla_cpu_sensors, CHIP,
     "name=k10temp;temp1_input=95000;temp2_label=Tdie;temp2_input=68000", 68, 0},
    {"nvml-13-cool", cla_nvml_sensors, "nvml/", NVML_13 "TemperatureV=32;MarginTemperature=55", 32, 0},
    {"nvml-13-slowing", cla_nvml_sensors, "nvml/", NVML_13 "TemperatureV=89;MarginTemperature=-2", 89, HEAT},
    {"nvml-13-in-danger", cla_nvml_sensors, "nvml/", NVML_13 "TemperatureV=94;MarginTemperature=-7", 94, DANGER},
    {"nvml-brake", cla_nvml_sensors, "nvml/", NVML_13 "TemperatureV=50;CurrentClocksEventReasons=8", 50,
     CLA_LIMIT_BRAKE},
    {"nvml-brake-for-heat", cla_nvml_sensors, "nvml/", NVML_13 "TemperatureV=50;CurrentClocksEventReasons=72", 50,
     HEAT},
};
/* clang-format on */

static void test_heat(gconstpointer data)
{
    const Heat *own = data;

    put(own->folder, own->files);

    g_autoptr(ClaReadings) readings = read_all(own->sensors);
    g_assert_cmpfloat(readings->temperature, ==, own->temperature);
    g_assert_cmpuint(readings->limits, ==, own->limits);
}

typedef struct {
    const char *vendor;
    ClaPcie most;
    ClaPcie current;
} Port;

/* From the root port down to the card; it ends with one that has no vendor. */
static void put_on_bus(const Port *port)
{
    g_autoptr(GString) folder = g_string_new("devices/pci0000:00/");

    for (; port->vendor; port++) {
        g_autofree char *files = g_strdup_printf(
            "vendor=%s;max_link_speed=%g GT/s PCIe;max_link_width=%g;current_link_speed=%g GT/s "
            "PCIe;current_link_width=%g",
            port->vendor, port->most.speed, port->most.width, port->current.speed,
            port->current.width);

        put(g_string_append(folder, "below/")->str, files);
    }

    g_autofree char *target = make_path(folder->str);
    g_autofree char *name = make_path("bus/pci/devices/" ADDRESS);
    g_assert_no_errno(symlink(target, name));
}

typedef struct {
    const char *name;
    Port ports[5];
    ClaPcie link;
    ClaPcie card_link;
    ClaPcie slot_link;
} Board;

/* clang-format off */
static const Board boards[] = {
    {"pcie-5-card-in-pcie-4-board", {{"0x1022", {16, 16}, {16, 16}}, {"0x10de", {32, 16}, {16, 16}}},
     {16, 16}, {32, 16}, {16, 16}},
    {"badly-seated", {{"0x8086", {32, 16}, {16, 4}}, {"0x10de", {16, 16}, {16, 4}}}, {16, 4}, {16, 16}, {16, 16}},
    {"arc-in-a-short-slot", {{"0x8086", {16, 4}, {16, 4}}, {"0x8086", {16, 16}, {16, 4}},
                             {"0x8086", {2.5, 1}, {2.5, 1}}, {"0x8086", {2.5, 1}, {2.5, 1}}},
     {16, 4}, {16, 16}, {16, 4}},
    {"behind-a-switch", {{"0x1022", {16, 4}, {16, 4}}, {"0x10b5", {16, 16}, {16, 4}},
                         {"0x10b5", {8, 16}, {8, 16}}, {"0x10de", {16, 16}, {8, 16}}},
     {16, 4}, {16, 16}, {16, 4}},
    {"port-of-32-lanes", {{"0x1b36", {16, 32}, {16, 8}}, {"0x10de", {16, 16}, {16, 8}}}, {16, 8}, {16, 16}, {NAN, NAN}},
    {"made-up-port", {{"0x1b36", {2.5, 1}, {2.5, 1}}, {"0x10de", {32, 16}, {32, 16}}}, {32, 16}, {32, 16}, {NAN, NAN}},
    {"no-port", {{"0x10de", {32, 16}, {16, 16}}}, {16, 16}, {32, 16}, {NAN, NAN}},
};
/* clang-format on */

static void assert_same(double actual, double expected)
{
    if (isnan(expected))
        g_assert_true(isnan(actual));
    else
        g_assert_cmpfloat(actual, ==, expected);
}

static void assert_link(ClaPcie actual, ClaPcie expected)
{
    assert_same(actual.speed, expected.speed);
    assert_same(actual.width, expected.width);
}

static void test_board(gconstpointer data)
{
    const Board *own = data;

    put_on_bus(own->ports);

    g_autoptr(ClaReadings) readings = read_all(cla_card_sensors);
    assert_link(readings->link, own->link);
    assert_link(readings->card_link, own->card_link);
    assert_link(readings->slot_link, own->slot_link);
}

static void test_short_slot_without_sysfs(void)
{
    put("nvml/", "MaxPcieLinkWidth=4;CurrPcieLinkWidth=4");

    g_autoptr(ClaReadings) readings = read_all(cla_nvml_sensors);
    assert_link(readings->card_link, (ClaPcie){16, NAN});
    assert_link(readings->slot_link, (ClaPcie){8, 4});
}

static void test_nvml_in_a_virtual_machine(void)
{
    put_on_bus((Port[]){{"0x10de", {16, 16}, {16, 8}}, {0}});
    put("nvml/", "MaxPcieLinkGeneration=4");

    g_autoptr(ClaReadings) blind = read_all(cla_nvml_sensors);
    assert_link(blind->slot_link, (ClaPcie){NAN, NAN});
    put("nvml/", "MaxPcieLinkWidth=8");

    g_autoptr(ClaReadings) told = read_all(cla_nvml_sensors);
    assert_link(told->slot_link, (ClaPcie){16, 8});
}

/* With no @hardware, of the CPU. */
static ClaMonitor *watch(const char *hardware, const char *maker)
{
    g_autoptr(ClaContext) context = cla_context_new();

    context->device_type = hardware ? CLA_DEVICE_GPU : CLA_DEVICE_CPU;
    cla_text_set(&context->hardware, hardware ? hardware : "cpu");
    cla_text_set(&context->maker, maker);
    return cla_monitor_new(context);
}

static void assert_counted(ClaMonitor *monitor, const char *expected, gboolean is_fault)
{
    g_autoptr(ClaCounters) counters = cla_counters_new();
    g_autoptr(GString) text = g_string_new(NULL);

    cla_monitor_take_counts(monitor, TRUE, counters);
    cla_counters_explain(text, counters);
    if (text->len == 0)
        cla_counters_name_quiet(text, counters);
    g_assert_cmpstr(text->str, ==, expected);
    g_assert_cmpint(cla_counters_show_fault(counters, 0), ==, is_fault);
}

static void test_partition(void)
{
    put(CARD, "vendor=0x1002;hwmon/hwmon1/power1_cap=750000000;current_compute_partition=CPX;"
              "resource=0x4000000000 0x400fffffff 0x14220c\n0x0 0x0 0x0\n0xfc000000 0xfc0fffff "
              "0x40200\n");
    put("class/kfd/kfd/topology/nodes/",
        "0/properties=cpu_cores_count 0\nsimd_count 152\nlocation_id 259\ndomain 0\n;"
        "0/mem_banks/0/properties=heap_type 1\nwidth 8192\nmem_clk_max 1300\n");
    add_to_log("");

    g_autoptr(ClaMonitor) monitor = watch("gpu-0000:01:00.3", "amd");
    g_autoptr(ClaReadings) readings = cla_monitor_take(monitor, FALSE);
    g_assert_cmpfloat(readings->power_limit, ==, 750);
    g_assert_cmpfloat(readings->bus_width, ==, 8192);
    g_assert_cmpfloat(readings->partitions, ==, 8);
    g_assert_cmpfloat(readings->bar_bytes, ==, 256 << 20);
    g_assert_true(isnan(readings->temperature));
}

static void test_amd_counters(void)
{
    put_on_bus((const Port[]){{"0x1022", {16, 16}, {16, 16}}, {"0x1002", {16, 16}, {16, 16}}, {0}});
    put(CARD,
        "ras/umc_err_count=ue: 0\nce: 5\n;ras/gfx_err_count=ue: 0\nce: 1\n;pcie_replay_count=9;"
        "../aer_dev_correctable=RxErr 2\nTOTAL_ERR_COR 2\n;aer_dev_fatal=TOTAL_ERR_FATAL 0\n;"
        "ras/gpu_vram_bad_pages=0x00000001 : 0x00001000 : R\n");
    add_to_log("6,1,1,-;amdgpu " ADDRESS ": amdgpu: GPU reset begin!\n");

    g_autoptr(ClaMonitor) monitor = watch("gpu-" ADDRESS, "amd");
    g_autoptr(ClaReadings) readings = cla_monitor_take(monitor, FALSE);
    g_assert_cmpfloat(readings->earlier_corrected, ==, 6);
    g_assert_cmpfloat(readings->earlier_remapped, ==, 1);
    add_to_log("6,2,2,-;amdgpu 0000:02:00.0: amdgpu: GPU reset begin!\n");
    put(CARD, "ras/umc_err_count=Query currently inaccessible\n");
    assert_counted(
        monitor,
        "These counters did not rise: corrected memory errors, uncorrected memory errors, "
        "remapped rows of memory, PCIe replays, corrected PCIe errors, uncorrected PCIe "
        "errors, GPU resets.",
        FALSE);
    put(CARD, "ras/umc_err_count=ue: 0\nce: 5\n;pcie_replay_count=12");
    assert_counted(monitor, "The system counted PCIe replays: 3.", FALSE);
    put(CARD, "../aer_dev_correctable=RxErr 502\nTOTAL_ERR_COR 502\n");
    assert_counted(monitor, "The system counted corrected PCIe errors: 500.", TRUE);
    put(CARD, "ras/umc_err_count=ue: 0\nce: 7\n");
    assert_counted(monitor, "The system counted corrected memory errors: 2.", TRUE);
    add_to_log("3,3,3,-;amdgpu " ADDRESS ": amdgpu: Starting comp_1.0.0 ring reset\n"
               "6,4,4,-;amdgpu " ADDRESS ": amdgpu: GPU reset begin!\n");
    assert_counted(monitor, "The system counted GPU resets: 1.", TRUE);
    put(CARD, "ras/gpu_vram_bad_pages=0x00000001 : 0x00001000 : R\n0x00000002 : 0x00001000 : F\n");
    assert_counted(
        monitor,
        "The system counted remapped rows of memory: 1. It has bad memory that could not "
        "be remapped.",
        TRUE);
}

static void test_nvidia_counters(void)
{
    put("nvml/", "TotalEccErrors=4 0;RemappedRows=1 0 0 0");

    g_autoptr(ClaMonitor) monitor = watch("gpu-" ADDRESS, "nvidia");
    assert_counted(
        monitor,
        "These counters did not rise: corrected memory errors, uncorrected memory errors, "
        "remapped rows of memory, Xid events, PCIe replays.",
        FALSE);
    put("nvml/", "Xid=31");
    assert_counted(monitor, "The system counted Xid events: 1 (Xid 31).", FALSE);
    put("nvml/", "Xid=79");
    assert_counted(monitor, "The system counted Xid events: 1 (Xid 79).", TRUE);
    put("nvml/", "TotalEccErrors=5 1");
    assert_counted(monitor,
                   "The system counted corrected memory errors: 1, uncorrected memory errors: 1.",
                   TRUE);
    put("nvml/", "RemappedRows=1 0 1 0");
    assert_counted(monitor, "Bad memory is waiting to be remapped, which takes a restart.", TRUE);
}

static void test_logged_xids(void)
{
    put("nvml/", "SupportedEventTypes=0");
    add_to_log("");

    g_autoptr(ClaMonitor) monitor = watch("gpu-" ADDRESS, "nvidia");
    add_to_log(
        "4,1,1,-;NVRM: Xid (PCI:0000:01:00): 45, pid=1\n4,2,2,-;NVRM: Xid (PCI:0000:01:00): 48, "
        "pid=1\n4,3,3,-;NVRM: Xid (PCI:0000:02:00): 79, pid=1\n");
    assert_counted(monitor, "The system counted Xid events: 2 (Xid 48).", TRUE);
}

static void test_hosts_memory(void)
{
    put("devices/system/edac/mc/", "mc0/ce_count=0;mc0/ue_count=0;mc1/ce_count=0;mc1/ue_count=1");

    g_autoptr(ClaMonitor) monitor = watch(NULL, "");
    assert_counted(monitor, "Its memory has had an uncorrected error since the driver was loaded.",
                   TRUE);
}

/* Puts a journalctl that runs @script first on the path, and watches an Arc. */
static ClaMonitor *watch_journal(const char *script)
{
    g_autofree char *program = make_path("../bin/journalctl");
    g_autofree char *path = g_strconcat(sample_folder(), "/bin:/usr/bin:/bin", NULL);

    put(CARD, "vendor=0x8086");
    g_assert_true(
        g_file_set_contents_full(program, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
    g_setenv("PATH", path, TRUE);
    return watch("gpu-" ADDRESS, "intel");
}

static void test_journal(void)
{
    g_autoptr(ClaMonitor) monitor = watch_journal("#!/bin/sh\necho 'xe " ADDRESS
                                                  ": [drm] GT0: Engine reset: engine_class=ccs'\n"
                                                  "[ $3 = --lines=1 ] || exec sleep 60\n");
    g_autoptr(ClaCounters) counters = cla_counters_new();

    for (int i = 0; i < 1000 && !cla_counters_rose(counters); i++, g_usleep(10000))
        cla_monitor_take_counts(monitor, TRUE, counters);
    g_assert_cmpfloat(counters->counts[CLA_COUNTER_RESETS], ==, 1);
}

static void test_closed_journal(void)
{
    g_autoptr(ClaMonitor) monitor = watch_journal("#!/bin/sh\n");

    assert_counted(monitor, "Hardware errors are unknown: no counter of them was read.", FALSE);
}

static void test_absent_is_not_zero(void)
{
    g_autoptr(JsonNode) old = json_from_string("{\"clock\": 1980.0, \"power\": 0.0}", NULL);
    g_autoptr(ClaReadings) readings =
        cla_record_from_json(&cla_readings_type, json_node_get_object(old), NULL);
    g_autoptr(ClaCounters) counters = cla_counters_new();

    counters->counts[CLA_COUNTER_RESETS] = 0;

    g_autoptr(JsonObject) written = cla_record_to_json(readings);
    g_autoptr(JsonObject) counted = cla_record_to_json(counters);
    g_assert_cmpfloat(readings->clock, ==, 1980);
    g_assert_true(isnan(readings->power));
    g_assert_false(json_object_has_member(written, "power"));
    g_assert_true(json_object_has_member(counted, "resets"));
    g_assert_false(json_object_has_member(counted, "xids"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);

    g_autofree char *nvml =
        g_test_build_filename(G_TEST_BUILT, "../fake-nvml/libnvidia-ml.so.1", NULL);
    g_assert_nonnull(dlopen(nvml, RTLD_NOW));
    for (guint i = 0; i < G_N_ELEMENTS(heats); i++) {
        g_autofree char *path = g_strconcat("/engine/sensors/heat/", heats[i].name, NULL);

        g_test_add_data_func(path, &heats[i], test_heat);
    }
    for (guint i = 0; i < G_N_ELEMENTS(boards); i++) {
        g_autofree char *path = g_strconcat("/engine/sensors/link/", boards[i].name, NULL);

        g_test_add_data_func(path, &boards[i], test_board);
    }
    g_test_add_func("/engine/sensors/link/without-sysfs", test_short_slot_without_sysfs);
    g_test_add_func("/engine/sensors/link/virtual-machine", test_nvml_in_a_virtual_machine);
    g_test_add_func("/engine/sensors/partition", test_partition);
    g_test_add_func("/engine/sensors/absent-is-not-zero", test_absent_is_not_zero);
    g_test_add_func("/engine/sensors/counters/amd", test_amd_counters);
    g_test_add_func("/engine/sensors/counters/nvidia", test_nvidia_counters);
    g_test_add_func("/engine/sensors/counters/logged-xids", test_logged_xids);
    g_test_add_func("/engine/sensors/counters/host", test_hosts_memory);
    g_test_add_func("/engine/sensors/counters/journal", test_journal);
    g_test_add_func("/engine/sensors/counters/closed-journal", test_closed_journal);
    return g_test_run();
}
