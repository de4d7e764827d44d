/* Godot 4's resources and scenes, and the references between them. */
#pragma once

#include "io/engine/tb-frame-list.h"
#include "io/engine/tb-godot-text.h"

typedef struct
{
  char *path;
  GPtrArray *sections;
  GPtrArray *nodes;      /* the sections that are nodes */
  GHashTable *resources; /* from "ext_resource/ID" or "sub_resource/ID" to its section */
} TbGodotFile;

/* A section, and the file in which its references count. */
typedef struct
{
  const TbGodotFile *file;
  const TbGodotSection *section; /* NULL for none */
} TbGodotResource;

/* An atlas file's data. */
typedef struct
{
  TbFrameList frames;
  TbAtlasFile *atlas_file;
  char *root;         /* the folder that res:// stands for, or NULL */
  GPtrArray *project; /* the sections of its project.godot, or NULL */
  GHashTable *files;  /* by their paths */
  GHashTable *pages;  /* by the source and filter that use one, and by its image and settings */
  GHashTable *places; /* of frames in the list, by their page and rectangle */
  GHashTable *listed; /* the sources whose tiles have all been added */
} TbGodotReader;

TbGodotReader *tb_godot_reader_new (TbAtlasFile *atlas_file);
void tb_godot_reader_free (TbGodotReader *reader);

/* Here and below, `error` must not be NULL, and an answer of none may come with one or without. */
const TbGodotFile *tb_godot_reader_add_file (TbGodotReader *reader, const char *path, GBytes *text,
                                             GError **error);

/* Each file is read once. */
const TbGodotFile *tb_godot_reader_open_file (TbGodotReader *reader, const char *path, GError **error);

/* The path of the scene that a node inherits or instances. */
char *tb_godot_reader_dup_base (TbGodotReader *reader, TbGodotResource node, GError **error);

/* What a property of `owner` refers to, if that is of the type. */
TbGodotResource tb_godot_reader_follow (TbGodotReader *reader, TbGodotResource owner, const char *property,
                                        const char *type, GError **error);

/* The path of a TileSetAtlasSource's image. There is none for a texture such as a gradient. */
char *tb_godot_reader_dup_image (TbGodotReader *reader, TbGodotResource source, GError **error);

/* The sections of a project or import file. NULL if it is missing or broken, as a source's notes will say. */
GPtrArray *tb_godot_reader_parse_settings (const TbGodotReader *reader, const char *path);

/* The paths of all that a text scene or resource on disk names, tiles or not. Any other file names none. */
GStrv tb_godot_file_dup_references (const char *path);
