cmake_minimum_required(VERSION 3.21)
project(lantern VERSION 1.0 LANGUAGES CXX)

include(FetchContent)
set(HALFSPACE_ENGINE ON)
FetchContent_Declare(halfspace SOURCE_DIR ${HALFSPACE_SOURCE})
FetchContent_MakeAvailable(halfspace)

halfspace_add_arcade(lantern TITLE "Lantern" GAMES lantern SOURCES lantern.cpp ASSETS assets)
