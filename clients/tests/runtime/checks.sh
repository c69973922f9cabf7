# shellcheck shell=bash
# Assertions for the tests that are shell scripts.

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# says PATTERN COMMAND...: the command succeeds, and its output matches.
says() {
    local output
    output=$("${@:2}" 2>&1) || fail "${*:2}: $output"
    [[ $output =~ $1 ]] || fail "${*:2}: no '$1' in: $output"
}

# refuses PATTERN COMMAND...: the command exits with status 1, and its output matches.
refuses() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    ((status == 1)) || fail "${*:2}: status $status: $output"
    [[ $output =~ $1 ]] || fail "${*:2}: no '$1' in: $output"
}
