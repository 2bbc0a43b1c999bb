halfspace_test(audio LONG SOURCES content_test.cpp format_test.cpp listen.cpp mixer_test.cpp synth_test.cpp
  LINKS halfspace::audio halfspace::games)
target_compile_definitions(audio_test PRIVATE HALFSPACE_SOUND_MANUAL="${PROJECT_SOURCE_DIR}/docs/make/sound.md")
