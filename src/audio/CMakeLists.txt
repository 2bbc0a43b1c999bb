halfspace_library(audio
  SOURCES
    channel.cpp mixer.cpp mixer_state.cpp notation.cpp score_file.cpp sound_bank.cpp voice.cpp
  LINKS halfspace::content halfspace::world)
halfspace_small(audio mixer_state.cpp notation.cpp score_file.cpp sound_bank.cpp)
