/* A page cannot draw, so each control stops at a few values, whose pictures are drawn beforehand. */
#include <glib/gi18n.h>
#include <math.h>

#include "lessons/tb-lesson-page-private.h"
#include "runtime/tb-contact-sheet.h"
#include "runtime/tb-navigation.h"
#include "runtime/tb-texture-space.h"

/* The doublings that a logarithmic slider goes past the lesson's own values. */
#define DOUBLINGS 2

typedef struct
{
  double place; /* along the control */
  char *value;
} Stop;

typedef struct
{
  const TbKey *key;
  const TbDocument *own[2];
  GArray *stops;
} Search;

static gboolean
is_number (const TbKey *key)
{
  return key->type == TB_KEY_INT || key->type == TB_KEY_REAL;
}

static double
find_place (const Search *search, const TbScene *scene)
{
  if (!tb_key_is_word (search->key, scene))
    return tb_key_get_number (search->key, scene, 0);
  return g_str_equal (search->key->name, "zoom")
             ? tb_navigation_get_zoom (scene, search->own[0]->source->asset)
             : INFINITY;
}

/* Adds a value that is new, and that the question's scene or the answer's can take. */
static void
add (Search *search, const char *value, double place)
{
  for (guint i = 0; i < search->stops->len; i++)
    if (g_str_equal (g_array_index (search->stops, Stop, i).value, value))
      return;

  for (int i = 0; i < 2; i++)
    {
      TbScene scene = search->own[i]->scene;

      if (tb_key_parse (search->key, &scene, value, NULL)
          && tb_scene_validate (&scene, search->own[i]->source->asset, NULL))
        {
          g_array_append_vals (
              search->stops, &(Stop){ isnan (place) ? find_place (search, &scene) : place, g_strdup (value) },
              1);
          return;
        }
    }
}

static void
add_number (Search *search, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  add (search, g_ascii_formatd (text, sizeof text, "%.9g", number + 0.0), NAN);
}

static void
add_range (Search *search)
{
  const TbKey *key = search->key;
  double places[2] = { find_place (search, &search->own[0]->scene),
                       find_place (search, &search->own[1]->scene) };
  double span = key->usual[1] - key->usual[0];

  if (key->flags & TB_KEY_LOGARITHMIC && isfinite (places[0] + places[1]))
    {
      /* From the question's value, so that a zoom keeps its relation to the pixels. */
      double origin =
          tb_key_is_word (key, &search->own[0]->scene) ? exp2 (round (log2 (places[0]))) : places[0];
      int answer = (int) lround (log2 (places[1] / origin));

      for (int i = MIN (answer, 0) - DOUBLINGS; i <= MAX (answer, 0) + DOUBLINGS; i++)
        add_number (search, ldexp (origin, i));
      return;
    }

  /* The long ranges are angles. */
  double step = span > 45 ? 15 : key->type == TB_KEY_INT ? 1 : tb_span_choose_step (span / 8);
  for (int i = (int) ceil (key->usual[0] / step); i * step <= key->usual[1]; i++)
    add_number (search, i * step);
}

/* For a key of several numbers: the way from the question's to the answer's, in quarters. */
static void
add_between (Search *search)
{
  const TbKey *key = search->key;
  const TbScene *from = &search->own[0]->scene;
  const TbScene *to = &search->own[1]->scene;

  for (int quarter = 1; quarter < 4 && !tb_key_is_word (key, from) && !tb_key_is_word (key, to); quarter++)
    {
      TbScene scene = *from;

      for (int i = 0; i < tb_key_get_count (key); i++)
        {
          double number =
              (tb_key_get_number (key, from, i) * (4 - quarter) + tb_key_get_number (key, to, i) * quarter)
              / 4;

          tb_key_set_number (key, &scene, i,
                             key->type == TB_KEY_INT ? round (number) : round (number * 1e4) / 1e4 + 0.0);
        }

      g_autofree char *value = tb_key_dup_value (key, &scene);
      add (search, value, quarter / 4.0);
    }
}

static int
compare_stops (gconstpointer a, gconstpointer b)
{
  double from = ((const Stop *) a)->place;
  double to = ((const Stop *) b)->place;

  return (from > to) - (from < to);
}

/* Drops the value furthest from the lesson's own, unless only those are left. */
static gboolean
drop_one (TbStops *stops)
{
  int dropped = -1;
  int furthest = 0;

  for (int i = 0; i < (int) stops->values->len; i++)
    {
      gboolean is_between = i > MIN (stops->own[0], stops->own[1]) && i < MAX (stops->own[0], stops->own[1]);
      int distance = MIN (ABS (i - stops->own[0]), ABS (i - stops->own[1]));

      /* What lies between them is kept longest. */
      distance += distance > 0 && !is_between ? TB_ARTICLE_MAX_STOPS : 0;
      if (distance > 0 && distance >= furthest)
        {
          dropped = i;
          furthest = distance;
        }
    }
  if (dropped < 0)
    return FALSE;

  g_ptr_array_remove_index (stops->values, dropped);
  for (int i = 0; i < 2; i++)
    stops->own[i] -= stops->own[i] > dropped;
  return TRUE;
}

void
tb_stops_init (TbStops *stops, const TbKey *key, const TbLessonStep *step)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Stop));
  Search search = { key,
                    { &step->question.document, &tb_lesson_step_get_last_state (step)->document },
                    found };
  gboolean has_order = key->type != TB_KEY_COLOR && tb_key_get_count (key) == 1;
  g_auto (GStrv) listed = tb_contact_sheet_dup_values (key);
  g_auto (GStrv) own = g_new0 (char *, 3);

  for (int i = 0; i < 2; i++)
    {
      own[i] = tb_key_dup_value (key, &search.own[i]->scene);
      if (i == 0 || !g_str_equal (own[0], own[1]))
        g_array_append_vals (
            found, &(Stop){ has_order ? find_place (&search, &search.own[i]->scene) : i, g_strdup (own[i]) },
            1);
    }

  for (char **value = listed; *value; value++)
    add (&search, *value, NAN);
  if (!listed[0] && is_number (key))
    (has_order ? add_range : add_between) (&search);
  g_array_sort (found, compare_stops);

  *stops = (TbStops){ key, g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < found->len; i++)
    {
      g_ptr_array_add (stops->values, g_array_index (found, Stop, i).value);
      for (int k = 0; k < 2; k++)
        if (g_str_equal (stops->values->pdata[i], own[k]))
          stops->own[k] = (int) i;
    }
  tb_stops_trim (stops, 1, TB_ARTICLE_MAX_STOPS);
}

void
tb_stops_clear (TbStops *stops)
{
  g_clear_pointer (&stops->values, g_ptr_array_unref);
}

int
tb_stops_trim (TbStops *all, int count, int most)
{
  for (;;)
    {
      TbStops *longest = NULL;
      int product = 1;

      for (TbStops *stops = all; stops < all + count; stops++)
        {
          int length = (int) stops->values->len;

          product *= length;
          if (length > 1 + (stops->own[0] != stops->own[1])
              && (!longest || length > (int) longest->values->len))
            longest = stops;
        }
      if (product <= most || !longest || !drop_one (longest))
        return product;
    }
}

char *
tb_stops_dup_label (const TbKey *key, const char *value)
{
  if (key->word.name && g_str_equal (value, key->word.name))
    return g_strdup (_ (key->word.label));
  if (key->type == TB_KEY_FLAG)
    return g_strdup (g_str_equal (value, "true") ? _ ("On") : _ ("Off"));
  for (const TbChoice *choice = key->choices; choice && choice->name; choice++)
    if (g_str_equal (choice->name, value))
      return g_strdup (_ (choice->label));

  GString *label = g_string_new (value);
  g_string_replace (label, ",", ", ", 0);
  g_string_replace (label, "-", "−", 0);
  g_string_replace (label, "x", "×", 0);
  return g_string_free (label, FALSE);
}

void
tb_stops_append_control (const TbStops *stops, GString *html, const char *name)
{
  const TbKey *key = stops->key;
  int count = (int) stops->values->len;
  gboolean slides = is_number (key) && count > 2;

  tb_article_append (html, "<div class=\"control\" role=\"%s\" aria-labelledby=\"%s\"%s><b id=\"%s\">%s</b>",
                     slides ? "group" : "radiogroup", name, count == 1 ? " hidden" : "", name,
                     _ (key->label));
  if (slides)
    tb_article_append (html, "<input type=\"range\" max=\"%d\" aria-labelledby=\"%s\"/>", count - 1, name);
  g_string_append (html,
                   slides ? "<span class=\"values\" aria-hidden=\"true\">" : "<span class=\"options\">");
  for (int i = 0; i < count; i++)
    {
      g_autofree char *label = tb_stops_dup_label (key, stops->values->pdata[i]);

      if (slides)
        tb_article_append (html, "<span>%s</span>", label);
      else
        tb_article_append (html,
                           "<label><input type=\"radio\" name=\"%s\" value=\"%d\"/><span>%s</span></label>",
                           name, i, label);
    }
  g_string_append (html, "</span></div>\n");
}
