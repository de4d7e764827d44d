/* Lets a program that was built and never installed find the data that was built with it. */
#pragma once

#include <glib.h>

/* `in_build` below the build folder if the program runs from there, and otherwise `installed`. */
char *tb_build_folder_dup_path (const char *in_build, const char *installed);
