/* What passes between `clarena-cli capture` and the recorder in the processes of its command.
 *
 * The journal is a file in the capture's folder. Its first line holds the budget and what is left
 * of it. Every other line is an event: its number, a key, a subject and a detail, between tabs.
 * Events with the same key are about the same launch or build. */
#pragma once

#define CLA_JOURNAL_VARIABLE "CLARENA_CAPTURE_JOURNAL" /* its absolute path */
#define CLA_LAYERS_VARIABLE "CLARENA_CAPTURE_LAYERS"   /* a copy of OPENCL_LAYERS */
#define CLA_JOURNAL_BUDGET "%20lld %20lld\n"

/* The only device to show: a context's namesakes, platform and device, between tabs. */
#define CLA_DEVICE_VARIABLE "CLARENA_DEVICE"

/* The subject is a kernel's name, unless it says otherwise. */
typedef enum {
    CLA_CAPTURE_OK, /* no event; a function that returns another says why it failed */
    CLA_CAPTURE_LOADED,

    /* The subject is the file that holds the source. */
    CLA_CAPTURE_BUILDING,
    CLA_CAPTURE_BUILT,
    CLA_CAPTURE_BUILD_FAILED,

    /* The launch is in the folder. The detail is its file. */
    CLA_CAPTURE_KEPT,
    CLA_CAPTURE_FINISHED,
    CLA_CAPTURE_FAILED,
    CLA_CAPTURE_NO_OUTPUTS,
    CLA_CAPTURE_KEPT_BEFORE,

    /* The launch is left out. */
    CLA_CAPTURE_BINARY,
    CLA_CAPTURE_NO_SOURCE,
    CLA_CAPTURE_LINKED,
    CLA_CAPTURE_SPECIALISED,
    CLA_CAPTURE_ODD_TEXT,
    CLA_CAPTURE_FILE_FULL,
    CLA_CAPTURE_SVM,
    CLA_CAPTURE_PIPE,
    CLA_CAPTURE_GRAPHICS,
    CLA_CAPTURE_UNKNOWN_ARGUMENT,
    CLA_CAPTURE_ODD_IMAGE,
    CLA_CAPTURE_OVERLAP,
    CLA_CAPTURE_HUGE_BUFFER,
    CLA_CAPTURE_UNREADABLE,
    CLA_CAPTURE_HELD_UP,
    CLA_CAPTURE_OVER_BUDGET,
    CLA_CAPTURE_UNWRITABLE, /* the detail is errno */

    CLA_CAPTURE_EVENTS,
} ClaCaptureEvent;
