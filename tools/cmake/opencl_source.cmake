# cmake -DOUTPUT=source.c -DFILES=a.h;b.cl -P opencl_source.cmake joins the files into one OpenCL
# program, as a C array. Their #include lines are dropped, so they must come in order.
foreach(file IN LISTS FILES)
    file(READ ${file} text)
    string(REGEX REPLACE "\n#include [^\n]*" "\n" text "${text}")
    string(APPEND program "#line 1 \"${file}\"\n${text}")
endforeach()
file(WRITE ${OUTPUT}.cl "${program}")
string(HEX "${program}" bytes)
string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "extern const char drove_opencl_source[];\nconst char drove_opencl_source[] = {\n${bytes}0};\n")
