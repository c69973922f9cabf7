#!/bin/sh
# usage: symbols_test.sh NM OBJECT...
# The linker keeps one copy of each inline function. If that were from an object built for AVX, the library would crash
# on processors without it, so such an object may define no function that others can see.
set -eu
nm=$1
shift
for object; do
    symbols=$("$nm" --defined-only --extern-only --demangle "$object")
    if echo "$symbols" | grep ' [TW] ' | grep -v __clang_call_terminate; then
        echo "$object shares the functions above"
        exit 1
    fi
done
