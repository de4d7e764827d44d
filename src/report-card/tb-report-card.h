/* What one OpenGL driver does when it samples, found by drawing and never by its name. Immutable and counted.
 * Its text is translated, apart from ids and the names of numbers, which scripts rely on. */
#pragma once

#include "base/tb-progress.h"
#include "gl/tb-driver.h"

#define TB_REPORT_MAX_NUMBERS 8

typedef enum
{
  TB_REPORT_GOOD,
  TB_REPORT_NOTEWORTHY, /* a habit that can show in a picture, and does not fail the driver */
  TB_REPORT_OUTSIDE,    /* of what is permitted */
  TB_REPORT_NOT_AVAILABLE,
} TbReportStatus;

#define TB_REPORT_N_STATUSES (TB_REPORT_NOT_AVAILABLE + 1)

typedef struct
{
  const char *name;
  double value;
} TbReportNumber;

typedef struct
{
  char *id; /* unique in the card, such as "wrap-repeat" */
  char *title;
  char *value; /* a few words */
  char *sentence;
  TbReportStatus status;
  int n_numbers;
  TbReportNumber numbers[TB_REPORT_MAX_NUMBERS];

  /* What shows it, in a frame of any size. */
  char *source; /* sample:NAME */
  TbScene scene;
} TbReportRow;

typedef struct
{
  const char *id;
  const char *title;
  GPtrArray *rows; /* of TbReportRow */
} TbReportSection;

typedef struct
{
  TbDriverInfo driver;
  int n_sections;
  TbReportSection *sections;
  int counts[TB_REPORT_N_STATUSES]; /* of rows */
  char *summary;                    /* one sentence */
} TbReportCard;

/* Takes a few seconds. It draws in contexts of its own on `device`, so it may run on any thread that is not
 * GTK's, and an engine on that thread keeps its textures. */
TbReportCard *tb_report_card_new (int device, TbProgress *progress, GCancellable *cancellable,
                                  GError **error);
TbReportCard *tb_report_card_ref (TbReportCard *card);
void tb_report_card_unref (TbReportCard *card);

/* The name is for scripts, such as "not-available"; the label is for people. */
const char *tb_report_status_get_name (TbReportStatus status);
const char *tb_report_status_get_label (TbReportStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbReportCard, tb_report_card_unref)
