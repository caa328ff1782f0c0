add_library(drove_cli STATIC common/cli/arguments.c common/cli/messages.c)
target_include_directories(drove_cli PUBLIC common)
target_link_libraries(drove_cli PUBLIC drove::io m)

add_executable(drove drove/crowd.c drove/csv_out.c drove/forces.c drove/main.c drove/step.c)
target_link_libraries(drove PRIVATE drove_cli found::csv)

add_subdirectory(examples)
