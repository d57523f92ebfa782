# Builds the C examples against an installed libgrouser.
cmake_minimum_required(VERSION 3.16)
project(GrouserExamples C)

find_package(grouser REQUIRED)
foreach(example whole_level own_physics)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE grouser::grouser $<$<NOT:$<BOOL:${WIN32}>>:m>)
endforeach()
