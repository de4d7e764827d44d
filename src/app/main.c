#include "app/tb-application.h"

int
main (int argc, char **argv)
{
  return tb_application_main (argv);
}
