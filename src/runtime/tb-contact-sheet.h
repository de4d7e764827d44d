/* One scene drawn with every value of one key. Immutable and counted. */
#pragma once

#include "runtime/tb-result.h"
#include "scene/tb-key.h"

/* Whether the key has values to list, and an effect on this scene. */
gboolean tb_contact_sheet_can_vary (const TbKey *key, const TbScene *scene);

/* The key's values as text, in order, ended by NULL. None if it has no list. */
GStrv tb_contact_sheet_dup_values (const TbKey *key);

/* The key that is most worth varying in this scene. */
const TbKey *tb_contact_sheet_suggest_key (const TbScene *scene);

/* The comparison whose picture shows what the key does: seams for the keys that only matter at joins, and
 * otherwise `current`. */
TbComparison tb_contact_sheet_suggest (const TbKey *key, TbComparison current);

/* The number of columns that shows `count` pictures of this aspect largest, with `label_height` below each.
 */
int tb_contact_sheet_count_columns (int count, double aspect, int width, int height, int label_height);

/* The part of the frame that quads cover, which is all that a seam map shows. */
TbRectangle tb_contact_sheet_find_covered (const TbDrawList *list);

typedef struct
{
  TbDocument document;
  const TbKey *key;
  TbCompareOptions
      compare; /* the picture is the driver's frame, the seam map, or the level that the driver reads */
  int size[2]; /* that a picture may take */
} TbContactRequest;

TbContactRequest *tb_contact_request_new (const TbDocument *document, const TbKey *key,
                                          const TbCompareOptions *compare, const int size[2]);
void tb_contact_request_free (TbContactRequest *request);

/* The varied key's own value does not count. */
gboolean tb_contact_request_equal (const TbContactRequest *a, const TbContactRequest *b);

typedef struct
{
  char *value;      /* for tb_key_parse() */
  char *label;      /* for people */
  char *note;       /* a few more words; may be NULL */
  TbImage *picture; /* NULL if the scene cannot have this value */
  char *problem;    /* why not */
  gint64 affected;  /* in a seam map, the pixels of the scene's whole frame that have a seam */
} TbContactCell;

typedef struct
{
  const TbKey *key;
  const char *picture_name;
  int n_cells;
  TbContactCell *cells;
} TbContactSheet;

/* Pictures are drawn at their own size, because scaling one would hide what its filters did. A seam map is
 * that of the scene's whole frame, shrunk so that the worst of each block survives. Runs on the runtime's
 * thread, and fails only if it is cancelled. */
TbContactSheet *tb_contact_sheet_new (TbRuntime *runtime, const TbContactRequest *request,
                                      GCancellable *cancellable, GError **error);
TbContactSheet *tb_contact_sheet_ref (TbContactSheet *sheet);
void tb_contact_sheet_unref (TbContactSheet *sheet);

/* The cell with the scene's value, or -1. */
int tb_contact_sheet_find (const TbContactSheet *sheet, const TbScene *scene);

/* From a TbContactRequest to a TbContactSheet. */
extern const TbJobType tb_contact_sheet_job;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbContactRequest, tb_contact_request_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbContactSheet, tb_contact_sheet_unref)
