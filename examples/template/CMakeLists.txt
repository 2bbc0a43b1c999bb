cmake_minimum_required(VERSION 3.21)
project(starter VERSION 1.0 LANGUAGES CXX)

set(HALFSPACE_SOURCE "" CACHE PATH "Halfspace's source folder; if empty, it must be installed")
if(HALFSPACE_SOURCE)
  include(FetchContent)
  set(HALFSPACE_ENGINE ON)
  # Or GIT_REPOSITORY and GIT_TAG.
  FetchContent_Declare(halfspace SOURCE_DIR ${HALFSPACE_SOURCE})
  FetchContent_MakeAvailable(halfspace)
else()
  find_package(halfspace REQUIRED COMPONENTS engine)
endif()

halfspace_add_arcade(starter
  TITLE "Star Catcher"
  DESCRIPTION "catch the stars before they land."
  GAMES starter
  SOURCES starter.cpp
  ASSETS assets)
