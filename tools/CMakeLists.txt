add_library(drove_cli STATIC cli/arguments.c cli/messages.c)
target_include_directories(drove_cli PUBLIC .)
target_link_libraries(drove_cli PUBLIC drove::io m)

add_executable(drove drove/crowd.c drove/csv_out.c drove/forces.c drove/main.c drove/step.c)
target_link_libraries(drove PRIVATE drove_cli drove_needs_csv)
