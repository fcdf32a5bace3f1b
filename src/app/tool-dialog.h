/* A dialog that runs a long command of clarena-cli, shows what it prints, and can stop it. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaToolDialog, cla_tool_dialog, CLA, TOOL_DIALOG, AdwWindow)

/* What the dialog says in the end, and a button for what to do next. The last two may be NULL. */
typedef struct {
    const char *text;
    const char *verb;
    const char *action;
} ClaToolEnd;

/* The program that it runs. The caller frees the result. */
char *cla_tool_dialog_find_cli(void);

/* Once the command has ended, @ended, unless it is NULL, is called with @window and @path. */
void cla_tool_dialog_run(GtkWindow *window, const char *title, char *const *arguments,
                         ClaToolEnd (*ended)(GtkWindow *window, const char *path),
                         const char *path);
