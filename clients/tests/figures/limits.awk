# Holds fftcheck's output to the project's limits, and prints its means: see docs/testing.md.
#
#     fftcheck LIBRARY SUITE | awk -f limits.awk -v model=1.5 [-v real_model=1.25] [PEER.tsv]... -
#
# Without `model`, only results, notes and errors are checked.

function fail(what) { print "FAILED: " what; failures++ }

function at_most(what, value, limit) {
    printf "%-52s %.3f%s\n", what, value, limit ? " (at most " limit ")" : ""
    if (limit && value > limit) fail(what " is over its limit")
}

function add(name, value) { sum[name] += value; count[name]++ }
function add_log(name, value) { add(name, log(value > 0.01 ? value : 0.01)) }
function geometric_mean(name) { return exp(sum[name] / count[name]) }

# Larger than any that has a butterfly of its own.
function has_large_prime(lengths,    parts, i, factor) {
    for (i = split(lengths, parts, "x"); i > 0; i--) {
        for (factor = 2; factor <= 31; factor++)
            while (parts[i] % factor == 0) parts[i] /= factor
        if (parts[i] > 1) return 1
    }
    return 0
}

BEGIN { FS = "\t" }

FILENAME ~ /\.tsv$/ {
    if ($2 == "ok" && (!($1 in peer) || $6 + 0 < peer[$1])) peer[$1] = $6 + 0
    next
}

{ print }
/^## / { class = substr($0, 4); classes[++class_count] = class }
/^# [0-9]+ passed/ { finished = 1 }
/^#/ { next }

$2 != "ok" { fail($1 " is not right"); next }

{
    split($1, word, " ")
    ran[$1] = 1
    if ($11 != "") fail($1 " has notes: " $11)
    error_limit = has_large_prime(word[4]) ? 4 : 2
    if (word[1] ~ /^c2c/ && word[2] != "f16" && $3 > error_limit) fail($1 " has an error over " error_limit)
    add_log("error " word[2], $3)
    if (!model) next
    if ($7 < 8) fail($1 " has fewer than 8 waves")
    if ($1 in peer && $6 > 1.1 * peer[$1] + 1e-9) fail($1 " is over 10% behind a peer's " peer[$1])
    add_log("model", $6)
    add_log("class " class, $6)
    add("memory", $8)
}

END {
    if (!finished) fail("fftcheck did not finish")
    for (row in peer)
        if (!(row in ran)) fail("there is no result for the peers' row " row)
    if (count["error f32"]) at_most("error, geometric mean in f32", geometric_mean("error f32"), 1.25)
    if (count["error f64"]) at_most("error, geometric mean in f64", geometric_mean("error f64"), 1.4)
    for (i = 1; i <= class_count; i++)
        if (count["class " classes[i]])
            at_most("model, " classes[i], geometric_mean("class " classes[i]), classes[i] == "real" ? real_model : 0)
    if (count["model"]) {
        at_most("model, geometric mean", geometric_mean("model"), model)
        at_most("memory, mean", sum["memory"] / count["memory"], 0.25)
    }
    exit failures > 0
}
