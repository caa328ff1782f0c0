#include "machine/identity.h"

#include "base/read_text.h"

#include <string.h>

#if defined __x86_64__ || defined __i386__
#include <cpuid.h>
#endif

/* hwloc has one name for it on x86, and another on Arm. */
static const char *info(const Machine *machine, const char *on_x86, const char *on_arm) {
    for (hwloc_obj_t object = cpu_of_worker(machine, 0); object; object = object->parent) {
        const char *value = hwloc_obj_get_info_by_name(object, on_x86);
        if (!value) value = hwloc_obj_get_info_by_name(object, on_arm);
        if (value) return value;
    }
    return "unknown";
}

static void read_line(const char *folder, const char *name, char line[64]) {
    if (!read_text(folder, name, line, 64)) snprintf(line, 64, "unknown");
    line[strcspn(line, "\n")] = '\0';
}

static void name_hypervisor(char name[64]) {
#if defined __x86_64__ || defined __i386__
    enum { HYPERVISOR_BIT = 31, VENDOR_LEAF = 0x40000000 };
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    bool is_guest = c >> HYPERVISOR_BIT;
    __cpuid(VENDOR_LEAF, a, b, c, d);
    const unsigned vendor[] = {b, c, d, 0};
    const char *text = is_guest ? (const char *)vendor : "none";
    snprintf(name, 64, "%s", strcmp(text, "KVMKVMKVM") != 0 ? text : "KVM");
#else
    read_line("/sys/hypervisor", "type", name);
#endif
}

Identity identify(const Machine *machine) {
    Identity identity = {.name = info(machine, "CPUModel", "CPUModel"),
                         .family = info(machine, "CPUFamilyNumber", "CPUImplementer"),
                         .model = info(machine, "CPUModelNumber", "CPUPart"),
                         .stepping = info(machine, "CPUStepping", "CPURevision")};
    char folder[64];
    snprintf(folder, sizeof folder, "/sys/devices/system/cpu/cpu%u/cpufreq", machine->order[0]);
    read_line(folder, "scaling_governor", identity.governor);
    name_hypervisor(identity.hypervisor);
    return identity;
}
