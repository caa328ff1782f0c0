add_library(drove_io STATIC io/agent_file.c io/decimal.c io/header.c io/records.c
    io/source.c io/table.c)
add_library(drove::io ALIAS drove_io)
target_include_directories(drove_io PRIVATE . PUBLIC include)
target_link_libraries(drove_io PUBLIC drove::kernel PRIVATE found::csv m)
