/* What each kind of run would do now, given the user's choices, their files and the SDKs that were
 * found. It emits "changed" when that may have. */
#pragma once

#include "app/run-controller.h"
#include "app/setup/inputs.h"

G_DECLARE_FINAL_TYPE(ClaSetup, cla_setup, CLA, SETUP, GObject)

typedef struct {
    ClaPlan *plan;       /* without kernels or tuning; NULL if it cannot be run */
    GPtrArray *matrices; /* of ClaMatrix: the plan's */
    char *text;          /* what it would do, or else what the user must change; may be empty */
} ClaPreview;

/* It keeps @controller, and has it look for SDKs again when the variables change. */
ClaSetup *cla_setup_new(ClaRunController *controller);

ClaRunController *cla_setup_get_controller(ClaSetup *self);
ClaInputs *cla_setup_get_inputs(ClaSetup *self, ClaInputKind kind);

/* It lasts until the next change. */
const ClaPreview *cla_setup_get_preview(ClaSetup *self, ClaView view);

/* The ClaMatrix items among the user's that a stored @plan lists. The caller unrefs the array. */
GPtrArray *cla_setup_find_matrices(ClaSetup *self, const ClaPlan *plan, GError **error);
