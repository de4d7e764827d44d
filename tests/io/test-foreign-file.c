/* Files of other programs are refused by name. Each starts as its format's specification says. */
#include "io/tb-source.h"
#include "support/tb-test-sheet.h"

#define BYTES(text) text, sizeof (text) - 1
#define ZIP "PK\3\4\24\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\10\0\0\0"
#define LFS "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"

static const struct
{
  const char *name;
  const char *head;
  gsize size;
  const char *reason;
} cases[] = {
  { "a.png", BYTES (LFS), "git lfs pull" },
  { "a.atlas", BYTES (LFS), "git lfs pull" },
  { "a.ldtk", BYTES (LFS), "git lfs pull" },
  { "a.png", BYTES ("\n\n<!DOCTYPE html>\n<html><svg>"), "web page" },
  { "a.png", BYTES ("8BPS\0\1"), "Photoshop document; export it as PNG" },
  { "a.xcf", BYTES ("gimp xcf v011\0"), "GIMP" },
  { "a.kra", BYTES (ZIP "mimetypeapplication/x-krita"), "Krita" },
  { "a.ora", BYTES (ZIP "mimetypeimage/openraster"), "OpenRaster" },
  { "a.zip", BYTES (ZIP "tiles.png"), "ZIP" },
  { "a.exr", BYTES ("v/1\1\2\0\0\0"), "OpenEXR" },
  { "a.pvr", BYTES ("PVR\3\0\0\0\0"), "PVR" },
  { "a.astc", BYTES ("\x13\xab\xa1\x5c\4\4\1"), "ASTC" },
  { "a.pkm", BYTES ("PKM 20\0\1"), "PKM" },
  { "a.OBJ", BYTES ("# A cube\nv 0 0 0\n"), "Wavefront" },
  { "a.tres", BYTES ("[gd_resource type=\"Theme\"]"), "Godot resource" },
  { "a.png.meta", BYTES ("fileFormatVersion: 2\n"), "Unity" },
  { "a.json", BYTES ("{ \"ogmoVersion\": \"3.4.0\", \"layers\": [] }"), "Ogmo" },
  { "a.json", BYTES ("{ \"skeleton\": {}, \"bones\": [] }"), "Spine" },
  { "a.json", BYTES ("{ \"armature\": [{ \"bone\": [] }] }"), "DragonBones" },
  { "a.tx", BYTES ("<?xml version=\"1.0\"?>\n<template>\n <object/></template>"), "Tiled template" },
  { "a.tsx", BYTES ("// A button\nimport React from 'react';"), "TypeScript" },
  { "a.atlas", BYTES ("images {\n  image: \"/a.png\"\n}\n"), "Defold atlas" },
  { "a.plist", BYTES ("<plist><dict><key>maxParticles</key><real>9</real></dict></plist>"), "particle" },
  { "a.fnt", BYTES ("<Font size=\"6\">\n <Char rect=\"1 8 2 2\"/></Font>"), "Font Builder" },
  { "a.ttf", BYTES ("\0\1\0\0\0\23\1\0\0\4\0\60DSIG"), "outline font" },

  /* These only look like one. */
  { "a.obj", BYTES ("\x64\x86\3\0"), "not an image" },
  { "a.tsx", BYTES ("<tileset>\nimport this"), "XML is broken" },
};

static void
assert_refused (TbTestFolder *folder, const char *name, const char *head, gsize size, const char *reason)
{
  const char *path = tb_test_folder_get_path (folder, name);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents_full (path, head, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_null (tb_source_load (path, NULL, NULL, NULL, &error));
  if (!strstr (error->message, reason))
    g_test_fail_printf ("“%s” is not in: %s", reason, error->message);
}

static void
test_names (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const guint8 sprite[144] = { 144, [4] = 0xe0, 0xa5, [128] = 16, [132] = 0xfa, 0xf1 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (folder, cases[i].name, cases[i].head, cases[i].size, cases[i].reason);
  assert_refused (folder, "a.ase", (const char *) sprite, sizeof sprite, "Aseprite");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/foreign-file/names", test_names);
  return tb_test_run ();
}
