# The flags are those of the crate's own build. __BLST_PORTABLE__ keeps both kinds of x86-64
# assembly, and blst picks the one with ADX at run time if the CPU has it.
set -e
shift
case $("$@" -dumpmachine) in
    x86_64*) machine=-mno-avx ;;
    aarch64*) machine= ;;
    *) machine=-D__BLST_NO_ASM__ ;;
esac
"$@" -O2 -fno-builtin -fPIC -ffunction-sections -fdata-sections -Wa,--noexecstack \
    -D__BLST_PORTABLE__ $machine -c blst/src/server.c blst/build/assembly.S
mkdir built built/include built/lib
"$("$@" -print-prog-name=ar)" rcsD built/lib/libblst.a server.o assembly.o
cp blst/bindings/* built/include
