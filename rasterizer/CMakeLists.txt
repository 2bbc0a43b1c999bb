cmake_minimum_required(VERSION 3.21)
project(halfspace_raster VERSION 0.1.0 LANGUAGES CXX)

include(Flags.cmake)

add_library(halfspace_raster INTERFACE)
add_library(halfspace::raster ALIAS halfspace_raster)
target_include_directories(halfspace_raster INTERFACE include)
