/* What the files that write a lesson's page share. data/lesson-page has the style and the script. */
#pragma once

#include "lessons/tb-lesson-page.h"

typedef struct
{
  TbRuntime *runtime;
  GCancellable *cancellable;
  GString *pictures;   /* a rule of CSS for each, so that one which is shown twice is stored once */
  GHashTable *numbers; /* of those rules, by a checksum of the picture */

  /* The bytes of the pictures that have been shown, each counted once for each stage. */
  int stage;
  gsize shown_bytes;
} TbArticle;

/* What a step shows with its controls at some values. It borrows everything. */
typedef struct
{
  const TbLessonStep *step;
  const TbLessonState *state;
  TbDocument document;
  TbDrawList *list; /* set while it is being written */
} TbArticleState;

/* A picture and its caption. All but `image` and `name` may be left out. */
typedef struct
{
  const TbImage *image;
  const char *name;
  const char *detail;
  const char *style;   /* a class of the figure */
  const char *overlay; /* markup */
  int n_frames;        /* if the image is a row of them */
  const int *pin;      /* x and y of a pixel to mark */
  gboolean is_map;     /* its colours stand for something, so the pin's are not given */
} TbArticlePane;

/* tb-lesson-page-html.c */

/* Every argument is escaped, so a teacher's text stays text. %f follows the locale: it is only for people. */
void tb_article_append (GString *html, const char *format, ...) G_GNUC_PRINTF (2, 3);
void tb_article_append_swatch (GString *html, TbRgba color);

/* The number of the picture's rule, whose class is "p" and that number; or -1. */
int tb_article_add_picture (TbArticle *article, const TbImage *image, GError **error);
gboolean tb_article_append_pane (TbArticle *article, GString *html, const TbArticlePane *pane,
                                 GError **error);

/* SVG gets whole numbers, of this many to a pixel. */
#define TB_ARTICLE_UNITS 16
int tb_article_to_units (double pixels);
void tb_article_begin_overlay (GString *svg, const int size[2]);
void tb_article_append_polygon (GString *svg, const char *style, const TbPoint *points, int count);

/* tb-lesson-page-stops.c */

#define TB_ARTICLE_MAX_STOPS 17

/* The values of a control that the page has pictures for, in order. */
typedef struct
{
  const TbKey *key;
  GPtrArray *values; /* for tb_key_parse() */
  int own[2];        /* the index of the question's value, and of the answer's */
} TbStops;

void tb_stops_init (TbStops *stops, const TbKey *key, const TbLessonStep *step);
void tb_stops_clear (TbStops *stops);

/* Drops values until at most `most` combinations are left, or only the question's and the answer's. Returns
 * how many are. */
int tb_stops_trim (TbStops *all, int count, int most);

/* `name` is the page's own for it. */
void tb_stops_append_control (const TbStops *stops, GString *html, const char *name);

/* A value of a key, for people. */
char *tb_stops_dup_label (const TbKey *key, const char *value);

/* tb-lesson-page-views.c and the larger views */

/* On failure, `html` is as it was. */
gboolean tb_article_append_state (TbArticle *article, GString *html, TbArticleState state, GError **error);
gboolean tb_article_append_space (TbArticle *article, GString *html, const TbArticleState *state,
                                  GError **error);
gboolean tb_article_append_pyramid (TbArticle *article, GString *html, const TbArticleState *state,
                                    GError **error);

/* tb-lesson-page-details.c */

/* x and y, or NULL. */
const int *tb_article_state_get_pin (const TbArticleState *state);

gboolean tb_article_append_details (TbArticle *article, GString *aside, const TbArticleState *state,
                                    GError **error);
