# recipe.py writes options.txt. Flags from the environment would make the library differ from what
# its folder's name says.
set -e
unset CFLAGS ASMFLAGS CPPFLAGS LDFLAGS NINJA_STATUS
cmake -S . -B objects -DCMAKE_C_COMPILER="$2" $(cat options.txt)
cmake --build objects --target oqs -j "$1"
mkdir built built/lib
cp -R objects/include LICENSE.txt built
cp objects/lib/liboqs.a built/lib
