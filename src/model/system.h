/* What discovery finds: the host, its SDKs, their contexts and the benchmarks on offer. */
#pragma once

#include "model/catalogue.h"

typedef enum {
    CLA_DEVICE_CPU,
    CLA_DEVICE_GPU,
    CLA_DEVICE_ACCELERATOR,
    CLA_DEVICE_SIMULATOR,
} ClaDeviceType;

extern const char *const cla_device_type_names[];

typedef struct {
    ClaRecord record;
    char *name;
    char *os;
    char *cpu;
    char *vectors; /* the CPU's widest: "avx512", "avx2", "neon" or "sse"; or empty */
    gint64 cores;
    gint64 cache_bytes; /* all last-level caches together */
    GArray
        *core_caches; /* of gint64: the bytes of each level of data cache that one core reaches */
    gint64 memory_bytes;
} ClaHost;

typedef struct {
    ClaRecord record;
    char *id;
    char *host;  /* as in ClaContext */
    char *label; /* for people: "PoCL 3.1", or the id if the SDK never named itself */
    char *library;
    char *icd_file; /* empty if the library was given, or found unregistered */
    gboolean registered;
    ClaStatus status; /* ok, unsupported with no device, skipped by our fault, or a misbehaviour */
    ClaStage stage;   /* where it misbehaved */
    char *detail;     /* why it has no device, or advice */
    char *log;        /* the end of what it printed, if it has no device */
    char *backtrace;  /* if it crashed */
    char **environment; /* the NAME=VALUE settings that steer it */
} ClaSdk;

/* What an SDK says of a device, for people to read. */
typedef struct {
    ClaRecord record;
    char *name; /* OpenCL's own, as in "CL_DEVICE_ADDRESS_BITS" */
    char *value;
} ClaProperty;

/* One device under one SDK. */
typedef struct {
    ClaRecord record;
    char *id;            /* "pocl/cpu" */
    char *sdk;           /* "pocl" */
    char *host;          /* the name of its ClaRemote; empty on the system's own host */
    char *label;         /* for people: "PoCL 3.1"; unique on its hardware */
    char *hardware;      /* "cpu", "gpu-0000:01:00.0": the same under every SDK */
    char *hardware_name; /* "AMD EPYC": likewise */
    ClaDeviceType device_type;
    char *platform;
    char *platform_version;
    char *device;
    char *board; /* the product's name, where the device's own is a code */
    char *device_version;
    char *vendor;
    char *driver;
    char *pci;     /* as the SDK gives it */
    char *address; /* that with its true domain, where the SDK leaves it out; or empty */
    char *uuid;
    gint64 twin;      /* how many of the SDK's earlier devices have this name, address and UUID */
    gint64 namesakes; /* likewise, but only this name and platform */
    char *chip;       /* the maker's own number for its design, as in "9.0", if the SDK tells it */
    char *maker;      /* of the hardware, as in "nvidia"; empty if unknown, and for a CPU */
    char *architecture;       /* of the hardware, as in "hopper" or "avx2"; empty if unknown */
    gboolean matrix_units;    /* for fp64, which this SDK lets a kernel use */
    char *matrix_instruction; /* by which Clarena reaches the matrix units: "wmma"; or empty */
    guint matrix_precisions;  /* CLA_PRECISION_BIT() of each that it has for them */
    gboolean fp16;
    gboolean fp64;
    gboolean unified_memory;
    gint64 compute_units;
    gint64 hardware_units; /* likewise, but the same under every SDK */
    gint64 memory_bytes;
    gint64 max_allocation_bytes;
    gint64 local_memory_bytes;
    gint64 cache_bytes;
    GArray *core_caches; /* as in ClaHost, for a CPU */
    gint64 max_work_group;
    GPtrArray *properties; /* of ClaProperty: those that no member above holds exactly */
    char **extensions;
} ClaContext;

/* A GPU as the PCI bus shows it. */
typedef struct {
    ClaRecord record;
    char *address;
    char *id;    /* of its vendor and its chip: "1002:744c" */
    char *maker; /* as in ClaContext */
    char *name;
    char *driver; /* the kernel's; or empty */
} ClaGpu;

/* Another machine. model/remote.h says how its SDKs and contexts join a system. */
typedef struct {
    ClaRecord record;
    char *name;            /* no other host of the system has it */
    char *destination;     /* for ssh; empty for a node that Slurm chose */
    char *problem;         /* why it has not told of its SDKs; empty if it has */
    gboolean takes_bundle; /* the problem is that it lacks this Clarena, which can be copied */
    ClaHost *host;
    GPtrArray *unserved; /* as in ClaSystem */
} ClaRemote;

typedef struct {
    ClaRecord record;
    ClaHost *host;
    GPtrArray *remotes;      /* of ClaRemote */
    GPtrArray *benchmarks;   /* of ClaBenchmarkInfo, family by family */
    GPtrArray *probes;       /* likewise: what only a check runs, which has no figure */
    GPtrArray *stress_tests; /* likewise */
    GPtrArray *sdks;         /* of ClaSdk, by id */
    GPtrArray *contexts;     /* of ClaContext, by hardware and then id */
    GPtrArray *unserved;     /* of ClaGpu: those that no SDK offers, if all SDKs were asked */
} ClaSystem;

CLA_DECLARE_RECORD(ClaHost, cla_host)
CLA_DECLARE_RECORD(ClaSdk, cla_sdk)
CLA_DECLARE_RECORD(ClaProperty, cla_property)
CLA_DECLARE_RECORD(ClaContext, cla_context)
CLA_DECLARE_RECORD(ClaGpu, cla_gpu)
CLA_DECLARE_RECORD(ClaRemote, cla_remote)
CLA_DECLARE_RECORD(ClaSystem, cla_system)

/* Each gives NULL if there is none of that name. Probes and stress tests count as benchmarks.
 * @system owns the result. */
const ClaBenchmarkInfo *cla_system_benchmark(const ClaSystem *system, const char *name);
const ClaSdk *cla_system_sdk(const ClaSystem *system, const char *id);
const ClaContext *cla_system_context(const ClaSystem *system, const char *id);
const ClaRemote *cla_system_remote(const ClaSystem *system, const char *name);

/* What to call @context beside the others: with its hardware if one has the same label. The caller
 * frees the result. */
char *cla_system_name_context(const ClaSystem *system, const ClaContext *context);

/* Its label, after its host's name if that is another machine. The caller frees the result. */
char *cla_context_label_with_host(const ClaContext *context);

/* Orders pointers to contexts by host, hardware, SDK and id. */
int cla_context_compare(gconstpointer pa, gconstpointer pb);

/* Whether discovery broke down on @sdk, through its own fault or ours. */
gboolean cla_sdk_has_failed(const ClaSdk *sdk);

/* Whether the SDK claims that kernels can compute in @precision, @on_matrix_units or not. */
gboolean cla_context_has_precision(const ClaContext *context, ClaPrecision precision,
                                   gboolean on_matrix_units);

/* Whether Clarena's kernels for its matrix units have been run on such hardware. */
gboolean cla_context_has_tested_matrix_units(const ClaContext *context);

/* Whether @precision is worth a try though it does not: NVIDIA's compiler takes fp16. */
gboolean cla_context_hides_precision(const ClaContext *context, ClaPrecision precision);

/* Whether an SDK's listing shows the same name, address and UUID for both. */
gboolean cla_context_is_alike(const ClaContext *a, const ClaContext *b);

/* Whether it is a GPU or an accelerator. */
gboolean cla_context_is_card(const ClaContext *context);

/* Whether its buffers take the host's memory. */
gboolean cla_context_shares_memory(const ClaContext *context);

gboolean cla_context_is_rusticl(const ClaContext *context);

/* Whether hardware of its kind can have so many compute @units. */
gboolean cla_context_count_is_credible(const ClaContext *context, gint64 units);

/* Its compute units, or as many as a large GPU has if it reports a number that none has. */
gint64 cla_context_guess_units(const ClaContext *context);

/* The value of its property @name; empty if it has none. */
const char *cla_context_property(const ClaContext *context, const char *name);

/* Whether a context of the same SDK with these two names was of the same model, whatever has been
 * updated since, and whichever other SDKs there were. */
gboolean cla_context_has_names(const ClaContext *context, const char *hardware_name,
                               const char *device);

/* How the user can switch fp64 on for @context, untranslated; or NULL. */
const char *cla_context_advise_fp64(const ClaContext *context, const ClaSdk *sdk);
