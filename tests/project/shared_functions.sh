#!/usr/bin/env bash
# shared_functions.sh NM FIRST.o SECOND.o: fails if both objects define a function of the library under one name.
set -euo pipefail

functions_in() { "$1" --defined-only "$2" | awk '$2 == "W" && $3 ~ /^_ZN[KORV]*6mpkara/ { print $3 }' | sort; }

first=$(functions_in "$1" "$2")
shared=$(comm -12 <(echo "$first") <(functions_in "$1" "$3"))
echo "$shared"
[[ $first && ! $shared ]]
