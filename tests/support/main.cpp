// Catch2 v2 has no library with a main function; v3 does, and this file is then left out.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
