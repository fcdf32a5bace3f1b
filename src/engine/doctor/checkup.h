/* What the doctor's parts share while they examine a machine. */
#pragma once

#include "engine/doctor/sight.h"
#include "present/document/document.h"

typedef struct {
    ClaViewpoint viewpoint;
    char *libraries;       /* the dynamic linker's cache */
    ClaSight *sight;       /* with nothing changed */
    ClaSight *link_sight;  /* that of CLA_LOADER_LINK, which is mostly the same one */
    ClaDocument *document; /* its last section takes the findings */
    const char *caveat;    /* follows each of them; or NULL */
    char **explained;      /* the ids of the SDKs that are unseen for a cause that has been given */
    char **failing;        /* the ids of the contexts that cannot run a kernel */
    char **not_in_cxx;     /* the ids of those that go once the C++ library is loaded */
    gboolean hides_card;   /* a variable does, and that has been said */
} ClaCheckup;

/* Adds a finding on the context or SDK @id, which may be empty. It takes @cure, which may be NULL.
 * The result is valid until the next. */
ClaFinding *cla_checkup_report(ClaCheckup *checkup, ClaSeverity severity, const char *id,
                               char *cure, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* How grave it is that programs miss the ClaContext items of @contexts, which may be NULL: a
 * problem if that leaves them without one of the cards or without any device, and else @least. */
ClaSeverity cla_checkup_weigh(const ClaCheckup *checkup, const GPtrArray *contexts,
                              ClaSeverity least);

gboolean cla_checkup_has_card(const GPtrArray *contexts);

/* Gives the finding on the SDK @id at least @severity. FALSE if there is none. */
gboolean cla_checkup_raise(ClaCheckup *checkup, const char *id, ClaSeverity severity);

/* The contexts of @sdk. The caller unrefs the array. */
GPtrArray *cla_checkup_list_contexts(const ClaCheckup *checkup, const ClaSdk *sdk);

/* "Radeon RX 7800 XT under Rusticl 25.1". The caller frees the result. */
char *cla_checkup_name(const ClaContext *context);

/* The gravest severity so far. */
ClaSeverity cla_checkup_get_worst(const ClaCheckup *checkup);
