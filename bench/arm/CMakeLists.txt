# It is built with the flags of the program beside it, so that its counts are that program's.
add_executable(tick_cost tick_cost.cpp)
target_link_libraries(tick_cost PRIVATE halfspace::arcade)
halfspace_flags(tick_cost)
