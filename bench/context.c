#include "context.h"

#include "harness.h"
#include "machine/counters.h"
#include "machine/identity.h"
#include "machine/stolen_time.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_BYTES = 8192 };

__attribute__((format(printf, 2, 3))) static void describe(const char *key, const char *format,
                                                           ...) {
    char value[VALUE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    harness_describe(key, value);
}

static void append(char list[VALUE_BYTES], const char *item) {
    size_t used = strlen(list);
    snprintf(list + used, VALUE_BYTES - used, used ? ",%s" : "%s", item);
}

static void describe_hardware(const Machine *machine) {
    Identity identity = identify(machine);
    describe("processor", "%s", identity.name);
    describe("cpu_family", "%s", identity.family);
    describe("cpu_model", "%s", identity.model);
    describe("cpu_stepping", "%s", identity.stepping);
    describe("governor", "%s", identity.governor);
    describe("hypervisor", "%s", identity.hypervisor);
    const char *why = why_no_counters();
    describe("hardware_counters", why ? "not available: %s" : "%s", why ? why : "available");
    if (quota_cpus()) describe("quota_cpus", "%u", quota_cpus());
    describe("packages", "%u", count_allowed(machine, HWLOC_OBJ_PACKAGE));
    describe("numa_nodes", "%u", count_allowed(machine, HWLOC_OBJ_NUMANODE));
    describe("cores", "%u", count_allowed(machine, HWLOC_OBJ_CORE));
    describe("cpus_allowed", "%zu", machine->cpus);
    describe("default_threads", "%u", machine->all_threads);
    for (unsigned level = 1; level <= CACHE_LEVELS; level++) {
        char key[32];
        snprintf(key, sizeof key, "cache_l%u_bytes", level);
        if (cache_bytes(machine, level, 1))
            describe(key, "%llu", (unsigned long long)cache_bytes(machine, level, 1));
    }
}

static void describe_placement(const Machine *machine) {
    char order[VALUE_BYTES] = "";
    char number[16];
    for (size_t c = 0; c < machine->cpus; c++) {
        snprintf(number, sizeof number, "%u", machine->order[c]);
        append(order, number);
    }
    if (machine->bound_by)
        describe("placement", "left to OpenMP: %s=%s", machine->bound_by,
                 getenv(machine->bound_by));
    else if (machine->pinning == PIN_NONE)
        describe("placement", machine->cannot_pin ? "none: this system cannot pin" : "none");
    else
        describe("placement", "%s: CPUs %s", pinning_names[machine->pinning], order);
    if (getenv("OMP_WAIT_POLICY")) describe("omp_wait_policy", "%s", getenv("OMP_WAIT_POLICY"));
}

static bool plan_uses(const Plan *plan, const Engine *peer, drove_isa isa) {
    for (const Point *point = plan->points; point < plan->points + plan->count; point++)
        if (point->peer == peer && !point->device && (peer || point->isa == isa)) return true;
    return false;
}

static void describe_peer(const Plan *plan, const Engine *peer) {
    if (!peer || !plan_uses(plan, peer, DROVE_ISA_BEST)) return;
    char key[64];
    snprintf(key, sizeof key, "peer_%s", peer->name);
    describe(key, "%s", peer->difference);
}

static void describe_device(const Device *device) {
    char key[64];
    snprintf(key, sizeof key, "device_%s", device->name);
    describe(key, "%s (%s), %u compute units, %.1f GB", device->info.name, device->info.platform,
             device->info.compute_units, (double)device->info.bytes / 1e9);
}

static void describe_engines(const Plan *plan) {
    char used[VALUE_BYTES] = "";
    char available[VALUE_BYTES] = "";
    for (drove_isa isa = DROVE_ISA_SCALAR; drove_isa_name(isa); isa++) {
        if (plan_uses(plan, NULL, isa)) append(used, drove_isa_name(isa));
        if (drove_isa_available(isa)) append(available, drove_isa_name(isa));
    }
    describe("isa", "%s", used);
    describe("isa_available", "%s", available);
    for (uint32_t n = THE_CPU + 1; numbered_device(n); n++) describe_device(numbered_device(n));
    for (const Engine *const *peer = peers; *peer; peer++) describe_peer(plan, *peer);
    for (const Scenario *scenario = scenarios; scenario->name; scenario++)
        describe_peer(plan, scenario->own_peer);
}

void describe_build_and_machine(const Machine *machine) {
    describe("drove_version", "%s", drove_version());
    describe("drove_results_format", "1");
    describe("compiler", "%s", DROVE_COMPILER);
    describe("flags", "%s", DROVE_FLAGS);
    describe("library_build_type_note",
             "any word of a DEBUG build is about Google Benchmark, whose code is never timed");
    describe_hardware(machine);
}

void describe_context(const Machine *machine, const Plan *plan, const Settings *settings) {
    describe_build_and_machine(machine);
    if (settings->file) describe("agents", "%s", settings->file_path);
    if (settings->scene)
        describe("scene", "%s, at %g s", settings->scene_path, settings->scene->seconds);
    describe_placement(machine);
    describe_engines(plan);
}
